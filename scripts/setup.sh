# Sourced by the other scripts: go to the checkout, and install it into .venv with the extras in $extras.
cd "$(dirname "$0")/.."
python="${PYTHON:-python3}"
if [ ! -x .venv/bin/pip ]; then
  "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed; set PYTHON to one.")'
  "$python" -m venv .venv
  rm -f build/installed-*
fi

# The install links each source file into build/, so it goes stale only when the list of files or the packaging changes.
state=$(
  {
    cat setup.cfg setup.py src/evalscope_math.pth src/evalscope_math/__init__.py src/evalscope_math/_hook.py
    find "$PWD/src/evalscope_math" adapters templates -type f ! -name '*.pyc' | sort
  } | cksum | tr ' ' -
)
record="build/installed-$state"
if [ ! -x .venv/bin/evalscope-math ] || ! grep -qxF "extras ${extras:-}" "$record" 2>/dev/null; then
  echo "Installing into .venv; the first time takes a few minutes." >&2
  .venv/bin/python -m pip install --quiet --editable ".${extras:-}"
  find build -maxdepth 1 -name 'installed-*' ! -path "$record" -delete
  echo "extras ${extras:-}" >>"$record"
fi
