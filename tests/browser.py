"""Debian's or anyone's Chromium, headless."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

needs_chromium = pytest.mark.skipif(
    not (shutil.which("chromium") or os.environ.get("CI")), reason="needs Chromium"
)
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}


@asynccontextmanager
async def chromium(*arguments):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=arguments
        )
        try:
            yield browser
        finally:
            await browser.close()
