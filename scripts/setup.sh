# Sourced by the other scripts: go to the checkout, and install it into .venv with the extras in $extras.
cd "$(dirname "$0")/.."
python="${PYTHON:-python3}"
"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed; set PYTHON to one.")'
[ -x .venv/bin/pip ] || "$python" -m venv .venv
echo "Installing into .venv; the first time takes a few minutes." >&2
.venv/bin/python -m pip install --quiet --editable ".${extras:-}"
