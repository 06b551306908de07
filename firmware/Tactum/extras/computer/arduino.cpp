// Runs a sketch on Linux or macOS, behind a pseudo-terminal whose path it prints.
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <chrono>
#include <thread>

#include "Arduino.h"

PtySerial Serial;

namespace {

// What a USB endpoint takes at once.
const int ROOM_BYTES = 64;

// The pause after each `loop`, so that the sketch does not keep a core busy.
const int PAUSE_MICROS = 100;

// A busy computer oversleeps, and a board would not. The sketch's clock leaves that time out.
unsigned long oversleptMicros = 0;

int port = -1;
uint8_t received[256];
ssize_t receivedCount = 0, taken = 0;
bool levels[256];

const char *openPort() {
  port = posix_openpt(O_RDWR | O_NOCTTY);
  if (port < 0 || grantpt(port) || unlockpt(port)) return nullptr;
  const char *path = ptsname(port);
  // Holding the far end open keeps it raw, and usable from one host to the next.
  const int farEnd = path ? open(path, O_RDWR | O_NOCTTY) : -1;
  termios settings;
  if (farEnd < 0 || tcgetattr(farEnd, &settings)) return nullptr;
  cfmakeraw(&settings);
  if (tcsetattr(farEnd, TCSANOW, &settings) || fcntl(port, F_SETFL, O_NONBLOCK)) return nullptr;
  return path;
}

void sleepFor(unsigned long wanted) {
  const unsigned long before = micros(), longest = wanted + PAUSE_MICROS;
  std::this_thread::sleep_for(std::chrono::microseconds(wanted));
  const unsigned long slept = micros() - before;
  if (slept > longest) oversleptMicros += slept - longest;
}

}  // namespace

unsigned long micros() {
  using namespace std::chrono;
  static const auto start = steady_clock::now();
  return duration_cast<microseconds>(steady_clock::now() - start).count() - oversleptMicros;
}

unsigned long millis() { return micros() / 1000; }
void delayMicroseconds(unsigned int us) { sleepFor(us); }
void delay(unsigned long ms) { sleepFor(1000 * ms); }

void pinMode(int pin, int mode) { levels[pin & 255] = mode == INPUT_PULLUP; }
void digitalWrite(int pin, int level) { levels[pin & 255] = level; }
int digitalRead(int pin) { return levels[pin & 255]; }

int PtySerial::read() {
  if (taken >= receivedCount) {
    receivedCount = ::read(port, received, sizeof received);
    taken = 0;
  }
  return taken < receivedCount ? received[taken++] : -1;
}

int PtySerial::availableForWrite() {
  pollfd wanted = {port, POLLOUT, 0};
  return poll(&wanted, 1, 0) > 0 && (wanted.revents & POLLOUT) ? ROOM_BYTES : 0;
}

size_t PtySerial::write(const uint8_t *bytes, size_t count) {
  const ssize_t written = ::write(port, bytes, count);
  return written < 0 ? 0 : written;
}

void PtySerial::printText(const std::string &text) {
  write(reinterpret_cast<const uint8_t *>(text.data()), text.size());
  fputs(text.c_str(), stderr);
}

int main() {
  const char *path = openPort();
  if (!path) {
    fprintf(stderr, "No pseudo-terminal could be opened: %s\n", strerror(errno));
    return 1;
  }
  printf("The sketch is on %s\nPlay with: tactum serve --device %s\nCtrl+C ends it.\n", path, path);
  fflush(stdout);
  setup();
  for (;;) {
    loop();
    sleepFor(PAUSE_MICROS);
  }
}
