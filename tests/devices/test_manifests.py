"""The app's project files have their documented keys, and all that they refer to is there."""

import json
import re

import pytest

from tests.devices.standins import BUNDLE
from tests.support.product import ROOT, call

APP = ROOT / "harmony"
MAIN = APP / "entry/src/main"

# For each object: the keys that it must have, and the optional ones that it may have.
KEYS = {
    "AppScope/app.json5:app": ("bundleName icon label versionCode versionName", "vendor"),
    "build-profile.json5:": ("app modules", ""),
    "build-profile.json5:app": ("products", "signingConfigs buildModeSet"),
    "build-profile.json5:app.products.0": (
        "name compatibleSdkVersion",
        "runtimeOS signingConfig targetSdkVersion",
    ),
    "build-profile.json5:modules.0": ("name srcPath", "targets"),
    "oh-package.json5:": ("modelVersion", "description dependencies"),
    "hvigor/hvigor-config.json5:": ("modelVersion dependencies", ""),
    "entry/build-profile.json5:": ("apiType", "buildOption targets"),
    "entry/build-profile.json5:buildOption.externalNativeOptions": (
        "path",
        "arguments cppFlags abiFilters",
    ),
    "entry/oh-package.json5:": ("name version", "license dependencies"),
    "entry/src/main/module.json5:module": (
        "name type deviceTypes deliveryWithInstall",
        "mainElement pages abilities installationFree compressNativeLibs",
    ),
    "entry/src/main/module.json5:module.abilities.0": (
        "name srcEntry startWindowIcon startWindowBackground",
        "exported skills icon label",
    ),
}


def read(place):
    file, _, path = place.partition(":")
    value = json.loads((APP / file).read_text())
    for step in filter(None, path.split(".")):
        value = value[int(step) if step.isdigit() else step]
    return value


@pytest.mark.parametrize("place", KEYS)
def test_each_object_has_its_documented_keys_and_no_others(place):
    needed, optional = (set(text.split()) for text in KEYS[place])
    assert needed <= set(read(place)) <= needed | optional


def test_every_resource_that_is_named_exists():
    known = set()
    for file in [*APP.glob("AppScope/resources/base/*/*"), *MAIN.glob("resources/base/*/*")]:
        if file.parent.name == "element":
            known |= {(file.stem, item["name"]) for item in json.loads(file.read_text())[file.stem]}
        else:
            known.add((file.parent.name, file.stem))
    files = [APP / "AppScope/app.json5", MAIN / "module.json5", *MAIN.glob("ets/*/*.ets")]
    named = {
        found
        for file in files
        for found in re.findall(r'"(?:\$|app\.)(\w+)[:.](\w+)"', file.read_text())
    }
    assert named == known


def test_the_files_lead_to_each_other_and_agree_with_the_host():
    module = read("entry/src/main/module.json5:module")
    (ability,) = module["abilities"]
    native = read("entry/build-profile.json5:buildOption.externalNativeOptions")
    types = (
        APP
        / "entry"
        / read("entry/oh-package.json5:dependencies")["libentry.so"].removeprefix("file:")
    )
    (page,) = read("entry/src/main/resources/base/profile/main_pages.json:src")
    paths = [MAIN / ability["srcEntry"], MAIN / f"ets/{page}.ets", APP / "entry" / native["path"]]
    assert all(path.is_file() for path in [*paths, types / read(f"{types}/oh-package.json5:types")])
    assert (module["mainElement"], ability["name"], ability["exported"]) == (
        "EntryAbility",
        "EntryAbility",
        True,
    )
    assert (module["deviceTypes"], native["abiFilters"]) == (
        ["phone", "tablet", "2in1"],
        ["arm64-v8a", "x86_64"],
    )
    assert read("build-profile.json5:app.products.0.compatibleSdkVersion") == "6.0.0(20)"
    assert read("oh-package.json5:modelVersion") == read("hvigor/hvigor-config.json5:modelVersion")
    assert read("AppScope/app.json5:app.bundleName") == BUNDLE
    assert read("AppScope/app.json5:app.versionName") == call("--version").stdout.split()[1]
