// One position sensor, and the motor that moves it.
#pragma once
#include <stdint.h>

namespace tactum {

// The sensor's count. It may wrap round at 32 bits.
typedef long (*ReadCounts)();
// Gets N on a linear joint, and N*m on one that turns. Positive must raise the position.
typedef void (*ApplyEffort)(float effort);

const float TURN = 6.283185307f;

class Joint {
 public:
  // Without `apply` it has no motor.
  explicit Joint(ReadCounts read, ApplyEffort apply = nullptr) : read_(read), apply_(apply) {}

  // A negative number of counts reverses the sensor. `home` is the position, in m or rad, at which
  // the person holds the joint to set its zero.
  void linear(float countsPerMetre, float home = 0) { scale(countsPerMetre, 1, home); }
  void rotary(float countsPerTurn, float home = 0) { scale(countsPerTurn, TURN, home); }

  // The most that `apply` may be given.
  void motor(float maxEffort) { maxEffort_ = maxEffort; }

  // The sensor reads 0 at home, so setting the zero leaves it alone.
  void absolute() { isAbsolute_ = true; }

 private:
  friend class Handle;
  friend class Axis;
  friend class Point;
  friend class Bench;

  void scale(float counts, float span, float home) {
    countsPerSpan_ = counts;
    unitsPerCount_ = span / counts;
    home_ = home;
  }

  // A metre or a turn, in the joint's unit.
  float span() const { return countsPerSpan_ * unitsPerCount_; }

  ReadCounts read_;
  ApplyEffort apply_;
  float countsPerSpan_ = 0, unitsPerCount_ = 0, home_ = 0, maxEffort_ = 0;
  // How far the hand moves for one unit of the joint, at home, m.
  float lever_ = 1;
  float loadPerEffort_ = 0;
  bool isAbsolute_ = false;
  // Unsigned, so that differences stay right when the count wraps. `counts_` is from the zero.
  uint32_t zero_ = 0, counts_ = 0;
};

#ifdef TACTUM_ON_COMPUTER
// Stands in for the sensors and the motors. See extras/computer.
class Bench {
 public:
  static long read(const Joint &joint);
  static void apply(const Joint &joint, float effort);
  // In kg, N*s/m and m, at the hand.
  static void mount(const Joint &joint, float mass, float damping, float travel);
  static void centre(const Joint &joint);
  static void hold(const Joint &joint, bool isHeld);
};
#endif

}  // namespace tactum
