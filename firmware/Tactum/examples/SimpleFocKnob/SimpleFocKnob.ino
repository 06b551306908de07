// An endless knob on a gimbal motor, with an AS5048A magnetic sensor on SPI.
// It needs the "Simple FOC" library, and a 32-bit board: an Uno has no room for both libraries.
// It does not run on the computer with run.sh, which has no stand-in for that library.
#include <SimpleFOC.h>
#include <Tactum.h>

const float VOLTS_PER_NEWTON_METRE = 150;  // The winding's resistance over the torque constant.
const float MAX_TORQUE = 0.03;             // N*m
const long COUNTS_PER_TURN = 16384;

BLDCMotor motor(7);                 // Pole pairs.
BLDCDriver3PWM driver(9, 5, 6, 8);  // Three phases, and enable.
MagneticSensorSPI sensor(AS5048_SPI, 10);

// A float angle grows coarse after some hundred turns, so whole turns are added as whole numbers.
long readCounts() {
  const uint32_t within = lroundf(sensor.getMechanicalAngle() * (COUNTS_PER_TURN / _2PI));
  const uint32_t counts = uint32_t(sensor.getFullRotations()) * COUNTS_PER_TURN + within;
  return int32_t(motor.sensor_direction == Direction::CCW ? -counts : counts);
}

// `move` only stores the voltage. The next `loopFOC` applies it.
void applyTorque(float torque) { motor.move(torque * VOLTS_PER_NEWTON_METRE); }

tactum::Board board("Knob");
tactum::Axis knob("knob", readCounts, applyTorque);

void setup() {
  sensor.init();
  driver.voltage_power_supply = 12;
  driver.init();
  motor.linkSensor(&sensor);
  motor.linkDriver(&driver);
  motor.controller = MotionControlType::torque;
  motor.torque_controller = TorqueControlType::voltage;
  motor.voltage_limit = MAX_TORQUE * VOLTS_PER_NEWTON_METRE;
  motor.init();

  knob.endless(COUNTS_PER_TURN, 0.02);  // The fingers are 0.02 m from its axis.
  knob.motor(MAX_TORQUE);
  knob.mechanics(2e-5, 1e-4);  // kg*m^2 and N*m*s/rad.
  board.add(knob);
  board.begin(Serial);

  motor.initFOC();  // This turns the knob for some seconds. After `begin`, the host waits for it.
}

void loop() {
  motor.loopFOC();
  board.update();
}
