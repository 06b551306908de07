// Renders a Feel, in metres and newtons:
//
//   F = bias - stiffness * x - damping * v + friction + walls + table + kicks
#pragma once
#include "bytes.h"
#include "wire.h"

namespace tactum {

// The time since the servo's last step.
struct Elapsed {
  uint32_t micros;
  float seconds;
  // 1 / seconds.
  float rate;
  // In whole periods of the rate that the sketch states.
  uint8_t periods;
  // The share of a new velocity that the filter takes.
  float blend;
};

float dot(const float *a, const float *b, uint8_t dimensions);
float sizeOf(const float *vector, uint8_t dimensions);

class Servo {
 public:
  explicit Servo(uint8_t dimensions) : dimensions_(dimensions) {}

  // m/s
  float velocity[3] = {};

  // Reads a Feel from its layout on. After false, call `clear` before the next `render`.
  bool accept(Reader &in);
  void clear();

  // Call it in every step, with how far the handle has moved.
  void track(const float *moved, const Elapsed &elapsed);

  // `position` is measured from the Feel's origin. The force is not yet limited. An AVR's serial
  // buffer would overflow during a long Feel, so this calls `interlude` along the way.
  template <class Interlude>
  void render(const float *position, const Elapsed &elapsed, float *force, Interlude interlude) {
    renderSprings(position, force);
    addWalls(position, elapsed, force);
    interlude();
    addKicksAndTable(position, elapsed, force);
  }

 private:
  // Solid where normal . x < offset.
  struct Wall {
    float normal[3], offset, speed, stiffness, damping;
  };

  // A decaying wave is a complex number z, which each period multiplies by 1 - loss + i * turn.
  struct Kick {
    uint8_t id;
    bool isNew;
    float force[3], loss, turn, real, imaginary;
  };

  void acceptKick(Reader &in, Kick &kick, bool isPresent);
  bool acceptTable(Reader &in);
  void renderSprings(const float *position, float *force);
  void addWalls(const float *position, const Elapsed &elapsed, float *force);
  void addKicksAndTable(const float *position, const Elapsed &elapsed, float *force);
  void addFriction(float *force);
  void addWall(const Wall &wall, const float *position, float *force) const;
  void addKick(Kick &kick, uint8_t periods, float *force) const;
  float tableForce(float position) const;
  void add(float *force, const float *direction, float size) const;

  uint8_t dimensions_;
  uint8_t layout_ = 0;
  float bias_[3] = {}, stiffness_ = 0, damping_ = 0;
  float frictionStiffness_ = 0, slipStretch_ = 0, stretch_[3] = {};
  Wall walls_[TACTUM_MAX_WALLS] = {};
  uint32_t coastedMicros_ = 0;
  Kick kicks_[TACTUM_MAX_KICKS] = {};
  uint8_t tableCount_ = 0;
  bool tableRepeats_ = false;
  float tableFrom_ = 0, tableRate_ = 0, tableUnit_ = 0;
  int16_t table_[TACTUM_MAX_TABLE_POINTS] = {};
};

}  // namespace tactum
