#!/bin/sh
# Creates an environment in the folder $1: a venv if Python and Java are here, or else environment.yml.
# Set PYTHON to choose the interpreter.
set -eu

python=
for candidate in ${PYTHON:-python3 python3.11 python3.12 python3.13 python3.14}; do
    if "$candidate" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        python=$candidate
        break
    fi
done

# Run, not just looked up: the `java` of a Mac without Java is a stub that fails.
if ! "${JAVA_HOME:+$JAVA_HOME/bin/}java" -version 2>/dev/null; then
    missing="Java (apt install default-jre-headless, or brew install openjdk)"
elif [ -z "$python" ]; then
    missing="Python 3.11 or later with venv (apt install python3-venv)"
else
    exec "$python" -m venv "$1"
fi

for conda in micromamba mamba conda; do
    if command -v "$conda" >/dev/null; then
        echo "Found no ${missing%% (*}, so $conda sets up $1 from environment.yml."
        exec "$conda" env create --yes --prefix "$PWD/$1" --file environment.yml
    fi
done
echo "mtdisparity needs $missing." >&2
echo "Install it, or else conda, mamba or micromamba, and run make again." >&2
exit 1
