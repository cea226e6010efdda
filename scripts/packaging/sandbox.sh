# For scripts/dist and scripts/wheel: running a package where nothing else is installed.
# shellcheck shell=bash disable=SC2154

isolate=(bwrap --dev /dev --ro-bind /proc /proc --tmpfs /var/cache/fontconfig --chdir / --clearenv
  --die-with-parent)

# show_packages PACKAGE...: from now on, a sandbox has the libraries and fonts of these, and no others.
show_packages() {
  local file
  shown=()
  while read -r file; do
    [[ ! -f $file ]] || shown+=(--ro-bind "$file" "$file")
  done < <(dpkg --listfiles "$@" | grep -E '/lib[^/]*\.so[.0-9]*$|/ld-linux|/fonts/')
}

# show_dependencies_of DEB: those that apt would install with it, of which this machine has one of
# each choice.
show_dependencies_of() {
  local direct all
  mapfile -t direct < <(dpkg-deb --field "$1" Depends | tr ',|' '\n' | awk '{ print $1 }')
  mapfile -t all < <(apt-cache depends --recurse --installed --important "${direct[@]}" |
    grep -xFf <(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p'))
  show_packages "${all[@]}"
  # Links that update-alternatives makes are in no package's list.
  local link
  for link in /usr/lib/*/lib{blas,lapack}.so.3; do shown+=(--ro-bind "$link" "$link"); done
}

# sandbox [OPTION...] COMMAND...: the options are bubblewrap's.
sandbox() {
  "${isolate[@]}" "${shown[@]}" "$@"
}

expect() {
  [[ $2 == *"$1"* ]] || { echo "expected '$1', and got '${2:0:200}'" >&2; return 1; }
}

# try_program PROGRAM OPTION...: the three classic problems, a picture with text in it, and the page.
try_program() {
  local program=("${@:2}" "$1") address
  expect 52 "$(printf '..#\n#..\n' | sandbox "${program[@]}" light sum -)"
  expect $'+ . .\n. . -' "$(printf '1 1 0\n0 -1 -1\n' | sandbox "${program[@]}" spray solve -)"
  expect 12988816 "$(sandbox "${program[@]}" tile count 8x8)"
  expect '1 - 4*x + x^2' "$(sandbox "${program[@]}" tile series 3x2n --gf)" # by FLINT
  expect PNG "$(sandbox "${program[@]}" tile prob 4x4 --format png | tr -cd '[:upper:]')"
  sandbox "${program[@]}" tile generate 4x4 --seed 1 --booklet --format pdf >"$scratch/cards.pdf"
  expect 'Challenge 1' "$(pdftotext "$scratch/cards.pdf" -)"
  expect DejaVuSansMono "$(pdffonts "$scratch/cards.pdf")"

  coproc server { exec "${isolate[@]}" "${shown[@]}" "${program[@]}" serve --port 0; }
  read -r -t 20 address <&"${server[0]}"
  expect '<title>gridtally' "$(curl --silent --noproxy '*' --max-time 20 "$address")"
  kill "$server_PID"
  wait || true
}
