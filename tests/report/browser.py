"""Headless Chromium. As a script: PAGE IMAGE [WIDTH HEIGHT [light|dark]] takes a screenshot."""

import json
import os
import shutil
import sys
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service


class Browser:
    def __init__(self) -> None:
        options: Any = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                     "disable-background-networking", "disable-component-update",
                     "disable-dev-shm-usage", "hide-scrollbars",
                     "host-resolver-rules=MAP * ~NOTFOUND",
                     *(["no-sandbox"] if os.geteuid() == 0 else [])):
            options.add_argument("--" + flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver: Any = webdriver.Chrome(service=Service(shutil.which("chromedriver") or ""),
                                            options=options)

    def open(self, page: Path, width: int = 1200, height: int = 760, scheme: str = "light") -> None:
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})
        self.requests()
        self.driver.get(page.resolve().as_uri())
        self.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def requests(self) -> list[str]:
        """The addresses asked for since the last call."""
        events = [json.loads(entry["message"])["message"]
                  for entry in self.driver.get_log("performance")]
        return [event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"]

    def value(self, expression: str) -> Any:
        return self.driver.execute_script("return " + expression)


if __name__ == "__main__":
    browser = Browser()
    try:
        size = [int(number) for number in sys.argv[3:5]] or [1200, 810]
        browser.open(Path(sys.argv[1]), size[0], size[1], (*sys.argv[5:], "light")[0])
        browser.driver.save_screenshot(sys.argv[2])
    finally:
        browser.driver.quit()
