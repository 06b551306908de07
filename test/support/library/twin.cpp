// The library's servo and guard on their own, which the Hapkit's twin steps 2000 times a second.
#include <math.h>

#include "exports.h"
#include "tactum/guard.h"
#include "tactum/joint.h"

namespace twin {

tactum::Servo servo(1);
tactum::Guard guard;
tactum::Timeout timeout;
uint8_t payload[240], orders;

tactum::Elapsed period() { return {500, 0.0005f, 2000, 1, 1 - expf(-tactum::TURN * 0.1f)}; }

EXPORT(feelBuffer) uint8_t *feelBuffer() { return payload; }
EXPORT(accept) bool accept(const uint8_t *layout, uint8_t length) {
  tactum::Reader in(layout, length);
  return servo.accept(in);
}
EXPORT(clear) void clear() { servo.clear(); }
EXPORT(track) float track(float moved) {
  servo.track(&moved, period());
  return servo.velocity[0];
}
EXPORT(render) float render(float position) {
  float force[3];
  servo.render(&position, period(), force, [] {});
  return force[0];
}

EXPORT(feed) void feed() { timeout.feed(++orders); }
EXPORT(expire) void expire() { timeout.expire(); }
EXPORT(hasExpired) bool hasExpired() { return timeout.hasExpired(); }
EXPORT(restartRamp) void restartRamp() { guard.restartRamp(); }
EXPORT(acknowledge) void acknowledge() { guard.acknowledge(); }
EXPORT(isHot) bool isHot() { return guard.isHot(); }
EXPORT(hasRunAway) bool hasRunAway() { return guard.hasRunAway(); }
EXPORT(heat) float heat() { return guard.heat(); }

// Returns the next period's ceiling.
EXPORT(guard) float guardPeriod(bool isOn, float load, bool isFast, bool hasReversed) {
  guard.watch(load, isFast, hasReversed, period());
  guard.ramp(isOn && !timeout.hasExpired(), period());
  timeout.advance(period().micros);
  return guard.ceiling();
}

}  // namespace twin
