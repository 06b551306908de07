// A handle on a DC motor with a quadrature encoder.
// Wiring: the encoder's A and B on D2 and D3, and the H-bridge's PWM and direction on D9 and D8.
#include <Tactum.h>

const int ENCODER_A = 2, ENCODER_B = 3, DIRECTION = 8, PWM = 9;
const float STALL_FORCE = 3.2;  // N at the handle, at full duty.

volatile long counts = 0;
void onEdgeOfA() { counts += digitalRead(ENCODER_A) != digitalRead(ENCODER_B) ? 1 : -1; }
void onEdgeOfB() { counts += digitalRead(ENCODER_A) == digitalRead(ENCODER_B) ? 1 : -1; }

long readCounts() {
  noInterrupts();
  const long now = counts;
  interrupts();
  return now;
}

void applyForce(float newtons) {
  digitalWrite(DIRECTION, newtons > 0);
  analogWrite(PWM, int(fabs(newtons) * (255 / STALL_FORCE)));
}

tactum::Board board("DC motor");
tactum::Axis handle("handle", readCounts, applyForce);

void setup() {
  pinMode(ENCODER_A, INPUT_PULLUP);
  pinMode(ENCODER_B, INPUT_PULLUP);
  pinMode(DIRECTION, OUTPUT);
  attachInterrupt(digitalPinToInterrupt(ENCODER_A), onEdgeOfA, CHANGE);
  attachInterrupt(digitalPinToInterrupt(ENCODER_B), onEdgeOfB, CHANGE);
#ifdef TCCR1B
  TCCR1B = _BV(CS10);  // PWM at 31 kHz. An AVR's usual 490 Hz is slower than the servo.
#endif

  handle.linear(0.12, 25000);    // 0.12 m from end to end, and 25,000 counts in a metre.
  handle.motor(STALL_FORCE);     // The most that it may give.
  handle.mechanics(0.05, 0.25);  // Its moving mass in kg, and its own damping in N*s/m.
  board.add(handle);
  board.begin(Serial);
}

void loop() { board.update(); }
