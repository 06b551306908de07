// Enough of Arduino's API to run a sketch on a computer. Its pins are connected to nothing.
#pragma once
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <algorithm>
#include <sstream>

using std::abs;
typedef uint8_t byte;
typedef bool boolean;

enum { LOW, HIGH };
enum { INPUT, OUTPUT, INPUT_PULLUP, INPUT_PULLDOWN };
enum { CHANGE = 1, FALLING, RISING };
enum { LED_BUILTIN = 13, A0, A1, A2, A3, A4, A5, A6, A7 };

#define PI 3.14159265358979323846
#define HALF_PI (PI / 2)
#define TWO_PI (2 * PI)
#define radians(angle) ((angle) * (PI / 180))
#define degrees(angle) ((angle) * (180 / PI))
#define sq(x) ((x) * (x))
#define constrain(x, low, high) ((x) < (low) ? (low) : (x) > (high) ? (high) : (x))
#define F(text) text
#define IRAM_ATTR

template <class A, class B>
auto min(A a, B b) -> decltype(a + b) {
  return a < b ? a : b;
}

template <class A, class B>
auto max(A a, B b) -> decltype(a + b) {
  return a > b ? a : b;
}

inline long map(long x, long fromLow, long fromHigh, long toLow, long toHigh) {
  return (x - fromLow) * (toHigh - toLow) / (fromHigh - fromLow) + toLow;
}

unsigned long micros();
unsigned long millis();
void delay(unsigned long ms);
void delayMicroseconds(unsigned int us);

// A pin reads what was last written to it, or what its pull-up gives. An analog one is half way.
void pinMode(int pin, int mode);
void digitalWrite(int pin, int level);
int digitalRead(int pin);
inline int analogRead(int) { return 512; }
inline void analogWrite(int, int) {}
inline void analogReadResolution(int) {}
inline void analogWriteResolution(int) {}
inline int digitalPinToInterrupt(int pin) { return pin; }
inline void attachInterrupt(int, void (*)(), int) {}
inline void noInterrupts() {}
inline void interrupts() {}
inline void tone(int, unsigned int, unsigned long = 0) {}
inline void noTone(int) {}
inline long random(long below) { return below > 0 ? rand() % below : 0; }
inline long random(long from, long below) { return from + random(below - from); }
inline void randomSeed(unsigned long seed) { srand(seed); }

// A pseudo-terminal. Like a board with native USB, it does not reset when a host opens it.
class PtySerial {
 public:
  void begin(unsigned long) {}
  explicit operator bool() const { return true; }
  int read();
  int availableForWrite();
  size_t write(const uint8_t *bytes, size_t count);

  // What a sketch prints goes to the port, as on a board, and to the terminal too.
  template <class Value>
  void print(Value value) {
    std::ostringstream text;
    text << value;
    printText(text.str());
  }

  template <class Value>
  void println(Value value) {
    print(value);
    println();
  }

  void println() { printText("\r\n"); }

 private:
  void printText(const std::string &text);
};

extern PtySerial Serial;

void setup();
void loop();
