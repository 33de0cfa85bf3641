"""The capabilities of the browser, as the page reports them."""

from typing import NamedTuple


class DeviceInfo(NamedTuple):
    user_agent: str = ""
    touch_point_count: int = 0
    can_vibrate: bool = False
    can_store: bool = True
    is_framed: bool = False  # inside a page of another origin
    is_hosted: bool = True  # False for the single file
    is_installed: bool = False
    can_prompt_install: bool = False  # the browser has an install prompt ready
    is_offline_ready: bool = False
    standalone_url: str = ""  # opens the game outside a frame
    first_weekday: int = 0  # in the locale, from 0 for Monday to 6 for Sunday

    @property
    def is_ios(self) -> bool:
        """An iPad's user agent says "Macintosh", but no Mac has a touch screen."""
        agent = self.user_agent
        return "iPhone" in agent or "iPad" in agent or ("Macintosh" in agent and self.touch_point_count > 1)

    @property
    def has_vibration_motor(self) -> bool:
        """Desktop Chrome has `navigator.vibrate` but no motor, so a touch screen is required too."""
        return self.can_vibrate and self.touch_point_count > 0

    @property
    def prompts_for_persistent_storage(self) -> bool:
        """Firefox asks the user. Other engines, which include Firefox on iOS ("FxiOS"), decide silently."""
        return "Firefox/" in self.user_agent

    @property
    def is_installable(self) -> bool:
        return (
            self.is_hosted
            and not (self.is_installed or self.is_framed)
            and (self.can_prompt_install or self.is_ios)
        )

    @property
    def has_ephemeral_storage(self) -> bool:
        """WebKit keeps a cross-origin frame's storage only until the browser is closed."""
        is_webkit = self.is_ios or ("Safari" in self.user_agent and "Chrom" not in self.user_agent)
        return self.is_framed and (is_webkit or not self.can_store)
