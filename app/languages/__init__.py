"""The languages that visitors read, and their gettext catalogues."""
