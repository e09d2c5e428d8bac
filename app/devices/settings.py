"""The `[devices]` table of the settings file."""

from app.config.model import Model


class DeviceSettings(Model):
    pass
