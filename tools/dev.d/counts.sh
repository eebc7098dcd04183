# shellcheck shell=bash
# Counts the machine instructions that smelt::translate takes for each SPIR-V instruction. Unlike
# a time, that is the same in every run, so CI can hold it to the record in bench/counts.txt.

# Adds up the cost of every function in a profile of callgrind's, but for libc's mem* and str*.
# Those have a variant for each processor, and valgrind counts a `rep stosb` once for each byte.
sum_instructions() {
  awk '/^fn=/ { is_counted = $0 !~ /^fn=_*(mem|str|bcmp)/ }
       /^calls=/ { getline; next }
       /^[0-9]/ && is_counted { sum += $2 }
       END { printf "%.0f\n", sum }' "$1"
}

# Prints a set's name and its figure. Takes the name, and the set's files on standard input.
count_set() {
  local profile=$build/counts/$1.callgrind file files=() spirv machine
  while IFS= read -r file; do files+=("$file"); done
  ((${#files[@]} > 0)) || die "the set $1 has no shader to count"
  spirv=$(LD_BIND_NOW=1 valgrind --quiet --tool=callgrind --toggle-collect='smelt::translate(*' \
    --compress-strings=no --compress-pos=no --callgrind-out-file="$profile" \
    "$build/bin/smelt-bench" once "${files[@]}")
  machine=$(sum_instructions "$profile")
  ((machine > 0)) || die "callgrind saw no call of smelt::translate"
  echo "$1 $(((machine + spirv / 2) / spirv))"
}

# Prints the figures of the second file beside those of the first, and fails if one has risen by
# more than 3%.
compare_counts() {
  awk '/^#/ { next }
       NR == FNR { recorded[$1] = $1 == "compiler" ? $0 : $2; next }
       $1 == "compiler" {
         compares = $0 == recorded[$1]
         if (!compares) print "Not comparing: this is the " $0 ", and the record is for the " recorded[$1] "."
         next
       }
       !compares { printf "%-11s %5d\n", $1, $2; next }
       !($1 in recorded) { printf "%-11s %5d, and the record has no such set\n", $1, $2; status = 1; next }
       {
         has_risen = 100 * $2 > 103 * recorded[$1]
         printf "%-11s %5d, %+.1f%% on the recorded %d%s\n", $1, $2, 100 * $2 / recorded[$1] - 100,
           recorded[$1], has_risen ? ", which is more than 3%" : ""
         if (has_risen) status = 1
       }
       END { exit status }' "$1" "$2"
}

command_counts() {
  [[ $* == "" || $* == record ]] || die "counts takes only the word record"
  need_debian counts
  [[ $* != record ]] || need_corpus
  install_missing "${build_packages[@]}" "${bench_packages[@]}" valgrind
  configure SMELT_BUILD_BENCHMARKS
  build_target smelt_bench
  local set record=$root/bench/counts.txt work=$build/counts
  mkdir -p "$work"
  {
    echo "# Machine instructions for each SPIR-V instruction. \`tools/dev counts record\` writes this file."
    echo "compiler $(<"$build/bench/compiler.txt")"
    "$build/bin/smelt-bench" list "$root/examples" "$root/tests/golden/shaders" | cut -f 2 | count_set own
    if [[ -d $shared/corpus ]]; then
      "$build/bin/smelt-bench" list "$shared/corpus" >"$work/sets.tsv"
      for set in games samples production; do
        awk -F '\t' -v set="$set" '$1 == set { print $2 }' "$work/sets.tsv" | count_set "$set"
      done
    else
      say "there is no corpus at $shared/corpus; counting only the project's own shaders"
    fi
  } >"$work/counts.txt"
  [[ $* != record ]] || cp "$work/counts.txt" "$record"
  echo "Machine instructions of smelt::translate for each SPIR-V instruction, without libc's mem* and str*:"
  compare_counts "$record" "$work/counts.txt" ||
    die "see where they go with callgrind_annotate $work/SET.callgrind; if the rise is worth it, run tools/dev counts record"
}
