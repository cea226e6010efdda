# For scripts/dist and scripts/wheel: the libraries that a package carries, and their notices.
# shellcheck shell=bash disable=SC2154

# Debian's FLINT loads NTL, and through it code under the GPL. This is the same version without it.
flint=$root/build/wheel-flint
fetch_flint() {
  conda_environment wheel-flint --no-deps 'libflint=2.9.0=*nontl*'
}

# loaded_by BINARY...: prints the libraries that they load, apart from the C library's own.
loaded_by() {
  LD_LIBRARY_PATH=$flint/lib ldd "$@" | awk '$2 == "=>" { print $3 }' | sort -u |
    grep -vFf <(dpkg --listfiles libc6 | sed -n 's|.*\(/lib[^/]*\.so\.[0-9]*\)$|\1|p')
}

cairo_and_its_needs() {
  local cairo
  cairo=$(pkg-config --variable=libdir cairo)/libcairo.so.2
  echo "$cairo"
  loaded_by "$cairo"
  dpkg --listfiles fonts-dejavu-core | grep '/DejaVuSansMono\.ttf$'
}

# point_to FOLDER BINARY...: makes them look for libraries there, wherever the whole is moved.
point_to() {
  local binary
  for binary in "${@:2}"; do
    patchelf --set-rpath "\$ORIGIN/$(realpath --relative-to "$(dirname "$binary")" "$1")" "$binary"
  done
}

# carry FOLDER: copies there the files that standard input names.
carry() {
  local file
  while read -r file; do
    install -m 644 "$file" "$1"
    [[ $file != *.so* ]] || point_to "$1" "$1/${file##*/}"
  done
}

# write_notices FOLDER [PACKAGE...]: for the code that our binaries hold, for those packages, and for
# the files that standard input names. SOURCES says where the source of each is.
write_notices() {
  local folder=$1 packages=("${@:2}") file package
  mapfile -t -O "${#packages[@]}" packages < <(grep '^[a-z]' "$root/scripts/held-packages.txt")
  while read -r file; do
    [[ $file != *libgf2x* ]] || { echo "$file is under the GPL, and must not be carried" >&2; return 1; }
    [[ $file != "$flint"/* ]] || continue
    # dpkg may know the file under /lib or under /usr/lib.
    packages+=("$(dpkg-query --search "*$(realpath "$file" | sed 's|^/usr||')" | sed 's/:.*//;q')")
  done
  mkdir -p "$folder"
  cp -rL /usr/share/common-licenses "$folder" # the notices refer to these
  cp "$root/LICENSE" "$folder/gridtally"
  for package in "${packages[@]}" libflint-dev; do
    cp -L "/usr/share/doc/$package/copyright" "$folder/$package"
  done
  {
    echo "FLINT is conda-forge's build of version 2.9.0. Its source is at https://flintlib.org."
    echo "The rest are Debian's packages, whose source Debian publishes:"
    dpkg-query --show --showformat '${source:Package} ${source:Version}\n' "${packages[@]}" | sort -u
  } >"$folder/SOURCES"
}
