// A Pegpond control panel on an Arduino Uno, Nano or Leonardo. Any part may be left off.
// Buttons and the encoder go between their pins and ground, and an MPU6050 on SDA and SCL.
#include <Wire.h>

const byte POT_PINS[2] = {A0, A1};
const byte ENCODER_A = 4, ENCODER_B = 5;  // swap the two to reverse it
const byte SENSOR = 0x68;
const long ADC_TOP = 1023;

struct Button {
  const char *name;
  byte pin;
  bool down, level;
  unsigned long since;
} buttons[] = {{"mode", 6}, {"action", 7}, {"next", 8}, {"previous", 9}, {"menu", 10}};

bool potFound[2], sensorFound;
int potSaid[2];
long count, countSaid;
unsigned long helloAt, potsAt, sensorAt;

void say(const char *format, ...) {
  char line[56];
  va_list values;
  va_start(values, format);
  vsnprintf(line, sizeof line - 4, format, values);
  va_end(values);
  byte checksum = 0, length = 0;
  while (line[length]) checksum ^= line[length++];
  sprintf(line + length, "*%02X\n", checksum);
  Serial.print(line);
}

bool due(unsigned long &last, unsigned long period) {
  unsigned long passed = millis() - last;
  if (passed < period) return false;
  last += passed < 2 * period ? period : passed;
  return true;
}

bool setRegister(byte address, byte value) {
  Wire.beginTransmission(SENSOR);
  Wire.write(address);
  Wire.write(value);
  return Wire.endTransmission() == 0;
}

// All that a host needs which has only now begun to listen. A press is never said twice.
void hello() {
  say("hello pegpond 1");
  say("enc %ld", countSaid = count);
  potSaid[0] = potSaid[1] = -1;
  for (Button &button : buttons)
    if (!button.down) say("btn %s 0", button.name);
  // Awake, up to 8 g, and filtered at 94 Hz. A sensor that has lost power has forgotten these.
  sensorFound = setRegister(0x6B, 0) && setRegister(0x1C, 0x10) && setRegister(0x1A, 2);
}

void readButtons() {
  for (Button &button : buttons) {
    bool level = !digitalRead(button.pin);
    if (level != button.level) button.since = millis();
    button.level = level;
    if (level != button.down && millis() - button.since >= 8) say("btn %s %d", button.name, button.down = level);
  }
}

// A bounce is a quarter forward and a quarter back. Only whole detents count.
void readEncoder() {
  static byte phase;
  static int quarters;
  bool a = !digitalRead(ENCODER_A), b = !digitalRead(ENCODER_B);
  byte next = 2 * b + (a != b), step = (next - phase) & 3;
  phase = next;
  quarters += (step == 1) - (step == 3);
  if (phase == 0) {
    count += (quarters >= 2) - (quarters <= -2);
    quarters = 0;
  }
  if (count != countSaid) say("enc %ld", countSaid = count);
}

// A bare pin would read noise, so each is pulled up until a pot pulls it down.
void readPots() {
  for (byte pot = 0; pot < 2; pot++) {
    int raw = analogRead(POT_PINS[pot]) * 4095L / ADC_TOP;
    if (potFound[pot]) {
      if (potSaid[pot] < 0 || abs(raw - potSaid[pot]) > 6) say("pot %d %d", pot + 1, potSaid[pot] = raw);
    } else if (raw < 3900) {
      pinMode(POT_PINS[pot], INPUT);
      potFound[pot] = true;
    }
  }
}

void readSensor() {
  Wire.beginTransmission(SENSOR);
  Wire.write(0x3B);
  sensorFound = Wire.endTransmission() == 0 && Wire.requestFrom(SENSOR, byte(14)) == 14;
  if (!sensorFound) return;
  long raw[7];
  for (long &value : raw) {
    byte high = Wire.read();
    value = int16_t(word(high, Wire.read()));
  }
  say("imu %ld %ld %ld %ld %ld %ld", raw[0] * 1000 / 4096, raw[1] * 1000 / 4096, raw[2] * 1000 / 4096,
      raw[4] / 131, raw[5] / 131, raw[6] / 131);
}

void listen() {
  static char order[8];
  static byte length;
  int heard = Serial.read();
  if (heard == '\n' || heard == '\r') {
    if (length == 5 && !strncmp(order, "led ", 4)) digitalWrite(LED_BUILTIN, order[4] == '1');
    length = 0;
  } else if (heard >= 0 && length < sizeof order) {
    order[length++] = heard;
  }
}

void setup() {
  Serial.begin(115200);
  Wire.begin();
  Wire.setClock(400000);
  Wire.setWireTimeout(3000, true);  // or a loose wire would stop everything
  pinMode(LED_BUILTIN, OUTPUT);
  pinMode(ENCODER_A, INPUT_PULLUP);
  pinMode(ENCODER_B, INPUT_PULLUP);
  for (byte pin : POT_PINS) pinMode(pin, INPUT_PULLUP);
  for (Button &button : buttons) pinMode(button.pin, INPUT_PULLUP);
  delay(1);
  for (Button &button : buttons) button.down = button.level = !digitalRead(button.pin);  // stuck is not pressed
  say("boot");
  hello();
}

void loop() {
  readButtons();
  readEncoder();
  listen();
  if (due(helloAt, 1000)) hello();
  if (due(potsAt, 10)) readPots();
  if (sensorFound && due(sensorAt, 5)) readSensor();
}
