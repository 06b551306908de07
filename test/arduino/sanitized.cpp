// The library on this computer, for sanitized.test.ts. Each record on standard input is one
// millisecond: a count of bytes, those bytes, and three floats.
//
//   sanitized DIMENSIONS   The bytes are a Feel from its layout on, and the floats a position from
//                          its origin. Three more say how far it moved. It writes the force.
//   sanitized board        The bytes come from a host, and the floats are three sensors' counts.
//                          It writes the motors' efforts.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <vector>

#include "tactum/axis.h"
#include "tactum/core.h"
#include "tactum/five_bar.h"

namespace {

std::vector<uint8_t> bytes;
size_t taken;
float given[3], result[3];
uint32_t now;

bool readRecord() {
  const int count = getchar();
  if (count == EOF) return false;
  // A new vector has no spare room, so a read past its end is caught.
  bytes = std::vector<uint8_t>(count);
  taken = 0;
  if (count && fread(bytes.data(), count, 1, stdin) != 1) return false;
  return fread(given, sizeof given, 1, stdin) == 1;
}

int runServo(uint8_t dimensions) {
  const tactum::Elapsed elapsed = {1000, 0.001f, 1000, 1, 1 - expf(-tactum::TURN * 0.2f)};
  tactum::Servo servo(dimensions);
  float moved[3];
  while (readRecord() && fread(moved, sizeof moved, 1, stdin) == 1) {
    tactum::Reader in(bytes.data(), bytes.size());
    if (!bytes.empty() && !servo.accept(in)) return 1;
    servo.track(moved, elapsed);
    servo.render(given, elapsed, result, [] {});
    fwrite(result, sizeof result, 1, stdout);
  }
  return 0;
}

template <int joint>
long readCounts() {
  return lroundf(given[joint]);
}

template <int joint>
void apply(float effort) {
  result[joint] = effort;
}

// Its longest names and its most parts make the longest replies and reports.
int runBoard() {
  const char *name = "a name that is longer than any that is sent";
  tactum::Core board(name, 1000);
  tactum::Joint x(readCounts<0>, apply<0>), y(readCounts<1>, apply<1>), z(readCounts<2>, apply<2>);
  tactum::Point point(name, x, y, z);
  for (tactum::Joint *joint : {&x, &y, &z}) {
    joint->linear(1e5);
    joint->motor(2);
  }
  point.motor(3);
  board.add(point);
  std::vector<tactum::Sensor> sensors(4, tactum::Sensor(name, name, [] { return 1.0f; }));
  std::vector<tactum::Vibration> motors(7, tactum::Vibration(name, [](float) {}));
  for (tactum::Part &part : sensors) board.add(part);
  for (tactum::Part &part : motors) board.add(part);
  board.start({nullptr, [](void *) { return taken < bytes.size() ? bytes[taken++] : -1; },
               [](void *) { return 255; }, [](void *, const uint8_t *, uint8_t) {},
               [] { return now; }});
  while (readRecord()) {
    now += 1000;
    do board.update();
    while (taken < bytes.size());
    fwrite(result, sizeof result, 1, stdout);
  }
  return 0;
}

}  // namespace

int main(int, char **arguments) {
  return arguments[1][0] == 'b' ? runBoard() : runServo(atoi(arguments[1]));
}
