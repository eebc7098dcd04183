#!/usr/bin/env bash
# Runs a link command without the one flag of Apple's linker that zig's refuses.
command=()
while (($# > 0)); do
  if [[ ${2-} == -exported_symbols_list ]]; then
    shift 4
  else
    command+=("$1")
    shift
  fi
done
exec "${command[@]}"
