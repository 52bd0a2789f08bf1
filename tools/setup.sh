#!/usr/bin/env bash
# Installs what is missing for the named parts: those of tools/setup/__main__.py.
# The system's packages go into the system; all else goes into $NNGAUGE_CACHE.
set -euo pipefail
cd "$(dirname "$0")/.."
export NNGAUGE_CACHE="${NNGAUGE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/nngauge}"
# shellcheck source=/dev/null
family=$(. /etc/os-release && echo " $ID ${ID_LIKE:-} ") || family=unknown

packages=(build-essential ca-certificates ccache debootstrap nasm python3-venv)
case " $* " in *" test "*)
  packages+=(espeak-ng fonts-wqy-microhei git libnss-wrapper libvulkan-dev libwrap0 locales openssh-client)
  # The ssh server of Debian 13 needs it.
  if apt-cache show libwtmpdb0 >/dev/null 2>&1; then packages+=(libwtmpdb0); fi
  # Ubuntu's Chromium is a snap, so there the page's tests take the browser that they find.
  [[ $family == *" ubuntu "* ]] || packages+=(chromium)
  ;;
esac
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

install_missing() {
  local missing=() package status
  for package in "${packages[@]}"; do
    status=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null || true)
    [ "$status" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "setup: installing the system's ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
}

if [[ $family == *" debian "* || $family == *" ubuntu "* ]]; then
  install_missing
elif [ -z "${NNGAUGE_HAS_PACKAGES:-}" ]; then
  cat >&2 <<END
setup: only on Debian and Ubuntu are the system's packages installed for you. Install your system's
forms of these, which have Debian's names here, and run make again with NNGAUGE_HAS_PACKAGES=1:
  ${packages[*]} apt dpkg-dev
That means gcc 11 or later, and Python 3.10 or later. apt and dpkg only download and unpack sources.
END
  exit 1
fi

python="$NNGAUGE_CACHE/setup-python"
if [ ! -e "$python/ready" ]; then
  echo "setup: preparing $NNGAUGE_CACHE"
  /usr/bin/python3 -m venv "$python"
  "$python/bin/pip" install --quiet py-rattler==0.30.0 setuptools wheel
  touch "$python/ready"
fi
exec "$python/bin/python" -B -m tools.setup "$@"
