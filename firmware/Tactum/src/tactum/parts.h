// What a board is made of, and those of its parts that have no servo.
#pragma once
#include "guard.h"

namespace tactum {

class Core;

enum class Kind : uint8_t { unshaped, linear, rotary, endless, point, button, sensor, vibration };

// A part must outlive its board, so make it a global.
class Part {
 protected:
  Part(Kind kind, const char *name) : kind_(kind), name_(name) {}

  // Takes in the bytes that are waiting, in the middle of a long calculation.
  void listen();

  Kind kind_;

 private:
  friend class Core;

  virtual uint8_t joints() const { return 0; }
  virtual void start() {}
  // The first joint, from 1, whose column of the Jacobian is wrong, or 0.
  virtual uint8_t findWrongJoint() { return 0; }
  // What follows its kind and its name in its description, and its share of each report.
  virtual void describe(Writer &) const {}
  virtual void report(Writer &) const {}
  virtual void step(const Elapsed &) {}
  virtual void command(Reader &, bool /* isAllowed */) {}
  virtual void nudge(Reader &) {}
  virtual void goHome() {}
  virtual void stop() {}

  const char *name_;
  Core *board_ = nullptr;
  Part *next_ = nullptr;
};

class Button : public Part {
 public:
  Button(const char *name, bool (*isPressed)()) : Part(Kind::button, name), isPressed_(isPressed) {}

 private:
  void report(Writer &out) const override { out.u8(isPressed_ && isPressed_()); }

  bool (*isPressed_)();
};

// Any other reading, such as a load cell's. `unit` is for people, as in "N".
class Sensor : public Part {
 public:
  Sensor(const char *name, const char *unit, float (*read)())
      : Part(Kind::sensor, name), unit_(unit), read_(read) {}

 private:
  void describe(Writer &out) const override { out.text(unit_); }
  void report(Writer &out) const override { out.f24(read_ ? read_() : 0); }

  const char *unit_;
  float (*read_)();
};

// `drive` gets a level from 0 to 1, whenever that changes.
class Vibration : public Part {
 public:
  Vibration(const char *name, void (*drive)(float level))
      : Part(Kind::vibration, name), drive_(drive) {}

 private:
  void start() override;
  void report(Writer &out) const override { out.u8(given_); }
  void step(const Elapsed &elapsed) override;
  void command(Reader &in, bool isAllowed) override;
  void stop() override;

  void (*drive_)(float);
  Timeout timeout_;
  uint8_t wanted_ = 0, given_ = 0;
};

}  // namespace tactum
