#!/usr/bin/env bash
# Installs what is missing for the named parts: those of tools/setup/__main__.py.
# Debian's packages go into the system; all else goes into $NNGAUGE_CACHE.
set -euo pipefail
cd "$(dirname "$0")/.."
export NNGAUGE_CACHE="${NNGAUGE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/nngauge}"

packages=(build-essential ca-certificates ccache cmake nasm ninja-build python3-venv)
case " $* " in *" test "*) packages+=(chromium espeak-ng fonts-wqy-microhei libonnx-testdata libnss-wrapper libvulkan-dev libwrap0 locales openssh-client) ;; esac
case " $* " in *" gpu "*) packages+=(libvulkan1 mesa-vulkan-drivers) ;; esac
case " $* " in *" fuzz "*) packages+=(clang-15) ;; esac
case " $* " in *" portable "*) packages+=(clang-15 lld-15 libc++-15-dev libc++abi-15-dev) ;; esac
case " $* " in *" arm "*) packages+=(g++-aarch64-linux-gnu qemu-user) ;; esac
case " $* " in *" machine "*) packages+=(qemu-system-arm) ;; esac
case " $* " in *" package "*) packages+=(patchelf) ;; esac
case " $* " in *" lint "*) packages+=(git shellcheck) ;; esac

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

missing=()
for package in "${packages[@]}"; do
  status=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null || true)
  [ "$status" = installed ] || missing+=("$package")
done
if [ ${#missing[@]} -gt 0 ]; then
  echo "setup: installing Debian's ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
elif [ ! -d "$NNGAUGE_CACHE/sources/usr" ] && [ -z "$(apt-get indextargets)" ]; then
  echo "setup: reading Debian's package lists"
  as_root apt-get update -qq
fi

python="$NNGAUGE_CACHE/setup-python"
if [ ! -e "$python/ready" ]; then
  echo "setup: preparing $NNGAUGE_CACHE"
  /usr/bin/python3 -m venv "$python"
  "$python/bin/pip" install --quiet py-rattler==0.30.0 setuptools wheel
  touch "$python/ready"
fi
exec "$python/bin/python" -B -m tools.setup "$@"
