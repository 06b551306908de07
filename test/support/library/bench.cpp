// The Arduino library as WebAssembly, with a sketch that a test writes by calling these functions.
#include <math.h>
#include <stddef.h>

#include "exports.h"
#include "tactum/axis.h"
#include "tactum/core.h"
#include "tactum/five_bar.h"

using namespace tactum;

IMPORT(counts) long readCounts(int joint);
IMPORT(apply) void applyEffort(int joint, float effort);
IMPORT(isPressed) bool isPressed();
IMPORT(sensor) float readSensor();
IMPORT(vibrate) void vibrate(float level);
IMPORT(read) int readByte(void *);
IMPORT(room) int roomToWrite(void *);
IMPORT(write) void writeBytes(void *, const uint8_t *bytes, uint8_t count);
IMPORT(micros) uint32_t micros();

EXPORT(allocate) void *allocate(size_t bytes) {
  alignas(8) static uint8_t heap[8192];
  static size_t used = 0;
  if (used + bytes > sizeof heap) __builtin_trap();
  void *start = heap + used;
  used += (bytes + 7) & ~size_t(7);
  return start;
}

void *operator new(size_t bytes) { return allocate(bytes); }

template <int joint>
long readOf() {
  return readCounts(joint);
}

template <int joint>
void applyOf(float effort) {
  applyEffort(joint, effort);
}

// The last of each is for a joint that lacks it.
const ReadCounts READS[] = {readOf<0>, readOf<1>, readOf<2>, readOf<3>, nullptr};
const ApplyEffort APPLIES[] = {applyOf<0>, applyOf<1>, applyOf<2>, applyOf<3>, nullptr};

// A sketch's own kinematics, whose Jacobian is not its own transpose: y = second + first / 2.
float sheared(const float *joints, Pose &pose) {
  pose = {{joints[0], joints[1] + joints[0] / 2}, {{1, 0}, {0.5f, 1}}};
  return 1;
}

// The reference's arm of two links. Its Jacobian is multiplied by `armScale`, and may be transposed.
float armScale = 1;
bool isArmTransposed = false;

float arm(const float *angles, Pose &pose) {
  pose = {};
  for (int joint = 0; joint < 2; joint++) {
    const float x = 0.1f * cosf(angles[joint]), y = 0.1f * sinf(angles[joint]);
    pose.position[0] += x;
    pose.position[1] += y;
    const float column[] = {-y * armScale, x * armScale};
    for (int axis = 0; axis < 2; axis++) {
      (isArmTransposed ? pose.jacobian[joint][axis] : pose.jacobian[axis][joint]) = column[axis];
    }
  }
  return 1;
}

EXPORT(Board) Core *newBoard(const char *name, float rate) { return new Core(name, rate); }
EXPORT(add) void add(Core *board, Part *part) { board->add(*part); }
EXPORT(update) void update(Core *board) { board->update(); }
EXPORT(begin) void begin(Core *board) {
  board->start({nullptr, readByte, roomToWrite, writeBytes, micros});
}

EXPORT(Axis) Axis *newAxis(const char *name, int read, int apply) {
  return new Axis(name, READS[read], APPLIES[apply]);
}
EXPORT(linear) void linear(Axis *axis, float travel, float counts) { axis->linear(travel, counts); }
EXPORT(rotary) void rotary(Axis *axis, float travel, float counts, float radius) {
  axis->rotary(travel, counts, radius);
}
EXPORT(endless) void endless(Axis *axis, float counts, float radius) {
  axis->endless(counts, radius);
}
EXPORT(absolute) void absolute(Axis *axis) { axis->absolute(); }
EXPORT(motor) void motor(Handle *handle, float force) { handle->motor(force); }
EXPORT(mechanics) void mechanics(Handle *handle, float mass, float damping) {
  handle->mechanics(mass, damping);
}
EXPORT(maxStiffness) void maxStiffness(Handle *handle, float most) { handle->maxStiffness(most); }

EXPORT(Joint) Joint *newJoint(int index, bool turns, float counts, float home, float maxEffort) {
  Joint *joint = new Joint(READS[index], APPLIES[index]);
  if (turns) joint->rotary(counts, home);
  else joint->linear(counts, home);
  joint->motor(maxEffort);
  return joint;
}
EXPORT(Point) Point *newPoint(const char *name, Joint *first, Joint *second, Joint *third) {
  return third ? new Point(name, *first, *second, *third) : new Point(name, *first, *second);
}
EXPORT(shear) void shear(Point *point) { point->kinematics(sheared); }
EXPORT(arm) void useArm(Point *point, float scale, bool isTransposed) {
  armScale = scale;
  isArmTransposed = isTransposed;
  point->kinematics(arm);
}
EXPORT(workspace) void workspace(Point *point, float travel) { point->workspace(travel); }
EXPORT(FiveBar) FiveBar *newFiveBar(const char *name, Joint *left, Joint *right) {
  return new FiveBar(name, *left, *right);
}
EXPORT(lengths) void lengths(FiveBar *linkage, float upperArm, float forearm, float base) {
  linkage->lengths(upperArm, forearm, base);
}

EXPORT(Button) Part *newButton(const char *name) { return new Button(name, isPressed); }
EXPORT(Sensor) Part *newSensor(const char *name, const char *unit) {
  return new Sensor(name, unit, readSensor);
}
EXPORT(Vibration) Part *newVibration(const char *name) { return new Vibration(name, vibrate); }
