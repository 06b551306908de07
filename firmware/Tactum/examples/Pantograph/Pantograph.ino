// A five-bar pantograph: two DC motors with quadrature encoders move one point in a plane.
// To set its zero, hold the upper arms at 120 and 60 degrees from the base, each leaning outward.
#include <Tactum.h>

// Each encoder's A needs a pin with an interrupt. An Uno has two, so B's edges are not counted.
const int ENCODER_A[] = {2, 3}, ENCODER_B[] = {4, 5}, DIRECTION[] = {7, 8}, PWM[] = {9, 10};
const int BUTTON = 12;
const float COUNTS_PER_TURN = 10000;  // Of an arm.
const float STALL_TORQUE = 0.25;      // N*m at an arm, at full duty.

volatile long counts[2];

void onEdge(int motor) {
  counts[motor] += digitalRead(ENCODER_A[motor]) != digitalRead(ENCODER_B[motor]) ? 1 : -1;
}

long readCounts(int motor) {
  noInterrupts();
  const long now = counts[motor];
  interrupts();
  return now;
}

void applyTorque(int motor, float torque) {
  digitalWrite(DIRECTION[motor], torque > 0);
  analogWrite(PWM[motor], int(fabs(torque) * (255 / STALL_TORQUE)));
}

long readLeft() { return readCounts(0); }
long readRight() { return readCounts(1); }
void applyLeft(float torque) { applyTorque(0, torque); }
void applyRight(float torque) { applyTorque(1, torque); }
bool isPressed() { return digitalRead(BUTTON) == LOW; }

// An AVR works out this linkage about 250 times a second. A 32-bit board can take 1000 or more.
tactum::Board board("Pantograph", 250);
tactum::Joint left(readLeft, applyLeft), right(readRight, applyRight);
tactum::FiveBar cursor("cursor", left, right);
tactum::Button grab("grab", isPressed);

void setup() {
  for (int motor = 0; motor < 2; motor++) {
    pinMode(ENCODER_A[motor], INPUT_PULLUP);
    pinMode(ENCODER_B[motor], INPUT_PULLUP);
    pinMode(DIRECTION[motor], OUTPUT);
  }
  pinMode(BUTTON, INPUT_PULLUP);
  attachInterrupt(digitalPinToInterrupt(ENCODER_A[0]), [] { onEdge(0); }, CHANGE);
  attachInterrupt(digitalPinToInterrupt(ENCODER_A[1]), [] { onEdge(1); }, CHANGE);
#ifdef TCCR1B
  TCCR1B = _BV(CS10);  // PWM at 31 kHz. An AVR's usual 490 Hz is too near the servo's rate.
#endif

  left.rotary(COUNTS_PER_TURN, radians(120));
  right.rotary(COUNTS_PER_TURN, radians(60));
  left.motor(STALL_TORQUE);
  right.motor(STALL_TORQUE);
  cursor.lengths(0.10, 0.15, 0.06);  // Upper arm, forearm and base, m.
  cursor.workspace(0.07);            // The side of a square around its home, m.
  cursor.motor(2);                   // N
  cursor.mechanics(0.06, 0.3);       // kg and N*s/m, at the handle.
  board.add(cursor);
  board.add(grab);
  board.begin(Serial);
}

void loop() { board.update(); }
