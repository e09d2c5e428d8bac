"""Where each part is wired, by GP number. Any part may be left off the board, with no change here."""

POTS = (26, 27)
ENCODER = (10, 11)  # swap the two to reverse its direction
STEPS_A_DETENT = 4  # 2 for an encoder that counts once for every two clicks
BUTTONS = {"mode": 12, "action": 13, "next": 14, "previous": 15, "menu": 16}
I2C_BUS, SDA, SCL = 0, 4, 5
LED = "LED"  # the board's own, or a GP number
