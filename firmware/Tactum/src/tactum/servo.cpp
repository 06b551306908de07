#include "servo.h"

#include <math.h>

namespace tactum {
namespace {

// A moving wall stops this long after its Feel.
const uint32_t COAST_MICROS = 50000;

const uint8_t TABLE_REPEATS = 0x80;

// From here on a float has no fraction left, and soon fits no whole number.
const float FARTHEST_PLACE = 8e6f;

}  // namespace

float dot(const float *a, const float *b, uint8_t dimensions) {
  float sum = a[0] * b[0];
  for (uint8_t axis = 1; axis < dimensions; axis++) sum += a[axis] * b[axis];
  return sum;
}

float sizeOf(const float *vector, uint8_t dimensions) {
  return dimensions == 1 ? fabsf(vector[0]) : sqrtf(dot(vector, vector, dimensions));
}

bool Servo::accept(Reader &in) {
  layout_ = in.u8();
  if ((layout_ & LAYOUT_WALLS) > TACTUM_MAX_WALLS) return false;
  in.f24s(bias_, dimensions_);
  stiffness_ = in.f24();
  damping_ = in.f24();
  if (layout_ & LAYOUT_FRICTION) {
    frictionStiffness_ = in.f24();
    slipStretch_ = in.f24();
  } else {
    memset(stretch_, 0, sizeof stretch_);
  }
  for (Wall *wall = walls_; wall < walls_ + (layout_ & LAYOUT_WALLS); wall++) {
    in.f24s(wall->normal, dimensions_);
    wall->offset = in.f24();
    wall->speed = in.f24();
    wall->stiffness = in.f24();
    wall->damping = in.f24();
  }
  coastedMicros_ = 0;
  for (uint8_t slot = 0; slot < TACTUM_MAX_KICKS; slot++) {
    acceptKick(in, kicks_[slot], layout_ & (LAYOUT_FIRST_KICK << slot));
  }
  return (!(layout_ & LAYOUT_TABLE) || acceptTable(in)) && in.isGood();
}

// A kick starts when the id in its slot changes, so sending it again never restarts it.
void Servo::acceptKick(Reader &in, Kick &kick, bool isPresent) {
  const uint8_t id = isPresent ? in.u8() : 0;
  if (id != kick.id) {
    kick.id = id;
    kick.isNew = true;
    kick.real = 1;
    kick.imaginary = 0;
  }
  if (!isPresent) return;
  in.f24s(kick.force, dimensions_);
  kick.loss = in.f24();
  kick.turn = in.f24();
}

bool Servo::acceptTable(Reader &in) {
  const uint8_t shape = in.u8();
  tableRepeats_ = shape & TABLE_REPEATS;
  tableCount_ = shape & ~TABLE_REPEATS;
  if (tableCount_ < 2 || tableCount_ > TACTUM_MAX_TABLE_POINTS) return false;
  tableFrom_ = in.f24();
  tableRate_ = in.f24();
  tableUnit_ = in.f24();
  for (uint8_t point = 0; point < tableCount_; point++) table_[point] = in.i16();
  return true;
}

void Servo::clear() {
  layout_ = 0;
  stiffness_ = damping_ = 0;
  memset(bias_, 0, sizeof bias_);
  memset(stretch_, 0, sizeof stretch_);
  for (Kick &kick : kicks_) kick.id = 0;
}

void Servo::track(const float *moved, const Elapsed &elapsed) {
  for (uint8_t axis = 0; axis < dimensions_; axis++) {
    velocity[axis] += elapsed.blend * (moved[axis] * elapsed.rate - velocity[axis]);
    if (layout_ & LAYOUT_FRICTION) stretch_[axis] += moved[axis];
  }
}

void Servo::renderSprings(const float *position, float *force) {
  for (uint8_t axis = 0; axis < dimensions_; axis++) {
    force[axis] = bias_[axis] - stiffness_ * position[axis] - damping_ * velocity[axis];
  }
  if (layout_ & LAYOUT_FRICTION) addFriction(force);
}

void Servo::addWalls(const float *position, const Elapsed &elapsed, float *force) {
  const bool isCoasting = coastedMicros_ < COAST_MICROS;
  for (Wall *wall = walls_; wall < walls_ + (layout_ & LAYOUT_WALLS); wall++) {
    addWall(*wall, position, force);
    if (isCoasting && wall->speed != 0) wall->offset += wall->speed * elapsed.seconds;
  }
  if (isCoasting) coastedMicros_ += elapsed.micros;
}

void Servo::addKicksAndTable(const float *position, const Elapsed &elapsed, float *force) {
  for (Kick &kick : kicks_) {
    if (kick.id) addKick(kick, elapsed.periods, force);
  }
  if (layout_ & LAYOUT_TABLE) force[0] += tableForce(position[0]);
}

// Friction is a spring that slips after a short stretch, so it holds still without chattering.
void Servo::addFriction(float *force) {
  const float length = sizeOf(stretch_, dimensions_);
  if (length > slipStretch_) {
    const float kept = slipStretch_ / length;
    for (uint8_t axis = 0; axis < dimensions_; axis++) stretch_[axis] *= kept;
  }
  add(force, stretch_, -frictionStiffness_);
}

// F = max(0, K * depth + B * d(depth)/dt) along the normal.
void Servo::addWall(const Wall &wall, const float *position, float *force) const {
  const float depth = wall.offset - dot(wall.normal, position, dimensions_);
  if (depth <= 0) return;
  const float sinking = wall.speed - dot(wall.normal, velocity, dimensions_);
  const float push = wall.stiffness * depth + wall.damping * sinking;
  if (push > 0) add(force, wall.normal, push);
}

void Servo::addKick(Kick &kick, uint8_t periods, float *force) const {
  for (uint8_t left = kick.isNew ? 0 : periods; left; left--) {
    const float real = kick.real;
    kick.real -= kick.loss * real + kick.turn * kick.imaginary;
    kick.imaginary += kick.turn * real - kick.loss * kick.imaginary;
  }
  kick.isNew = false;
  add(force, kick.force, kick.turn != 0 ? kick.imaginary : kick.real);
}

float Servo::tableForce(float position) const {
  const float place = (position - tableFrom_) * tableRate_;
  if (!(fabsf(place) < FARTHEST_PLACE)) return 0;
  if (!tableRepeats_ && (place < 0 || place > tableCount_ - 1)) return 0;
  const float below = floorf(place);
  int32_t index = static_cast<int32_t>(below);
  // A division is slow on small processors, and the host keeps the table near the handle.
  if (index < 0 || index >= tableCount_) index %= tableCount_;
  if (index < 0) index += tableCount_;
  const int32_t left = table_[index];
  const int32_t right = table_[index + 1 == tableCount_ ? 0 : index + 1];
  return tableUnit_ * (left + (right - left) * (place - below));
}

void Servo::add(float *force, const float *direction, float size) const {
  for (uint8_t axis = 0; axis < dimensions_; axis++) force[axis] += size * direction[axis];
}

}  // namespace tactum
