// A board's side of the protocol, and its servo's clock. It knows nothing of Arduino.
#pragma once
#include "frames.h"
#include "parts.h"

namespace tactum {

class Core {
 public:
  // `rate` is the servo's, Hz.
  Core(const char *name, float rate) : name_(name), rate_(rate) {}

  // Call it for each part, before the board begins.
  void add(Part &part);

  // Turns every motor off, and tells a host that the board is starting.
  void start(const Port &port);

  // Call it as often as you can. It never waits, and runs the servo when that is due.
  void update();

 private:
  friend class Part;

  void checkJacobians();
  bool isStepDue(uint32_t now) const { return now - steppedAt_ >= dueAt_ - steppedAt_; }
  void listen();
  void step(uint32_t now);
  void measurePeriod(uint32_t micros);
  void serve();
  void stop();
  Part *partAt(uint8_t index) const;
  void sendReply();
  void sendReport(uint32_t now);

  const char *name_;
  float rate_;
  Port port_ = {};
  Part *parts_ = nullptr;
  uint8_t partCount_ = 0;
  // What is wrong with the sketch, for the host to explain.
  uint8_t mistake_ = 0;

  Receiver receiver_;
  Sender sender_;
  bool isGreeted_ = false, isAllowed_ = false, isPaced_ = false, hasStepped_ = false;
  uint8_t echo_ = 0;
  // A request whose reply waits for the sender.
  struct {
    bool isDue;
    uint8_t type, sequence, result, index;
  } reply_ = {};

  // In microseconds.
  uint32_t period_ = 0, steppedAt_ = 0, dueAt_ = 0, owed_ = 0, reportedAt_ = 0, reportGap_ = 0;
  uint32_t meanPeriodQ7_ = 0;
  uint16_t lastPeriod_ = 0, measuredSteps_ = 0;
  // The mean is over about two to the power of this many steps.
  uint8_t meanShift_ = 0;
  float blend_ = 0;
};

}  // namespace tactum
