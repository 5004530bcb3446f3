# Turns the measurements of scripts/bench into rates and ratios.

BEGIN { CASES = 3; EVICTIONS = 4; EXECUTED = 5 }

{
  if (!($1 in seconds))
    names[++count] = $1
  seconds[$1] += $2
  for (column = CASES; column <= EXECUTED; column++)
    sum[$1, column] += $column
}

function rate(name, column) { return sum[name, column] / seconds[name] }

function shown(name, column) { return sum[name, column] ? sprintf("%.1f", rate(name, column)) : "" }

function ratio(name, peer, column, what) {
  printf "%-30s %-10s %-26s %8.2f\n", name, what, peer, rate(name, column) / rate(peer, column)
}

END {
  printf "%-30s %10s %10s %10s\n", "per CPU second", "cases", "evictions", "executed"
  for (i = 1; i <= count; i++)
    printf "%-30s %10s %10s %10s\n", names[i], shown(names[i], CASES), shown(names[i], EVICTIONS),
      shown(names[i], EXECUTED)

  printf "\n%-30s %-10s %-26s %8s\n", "work", "in", "beside", "ratio"
  ratio("fixed workload", "llvm-isel-fuzzer", CASES, "cases")
  ratio("fixed workload", "fixed workload, no oracle", CASES, "cases")
  ratio("fixed workload, 1% assertions", "fixed workload", CASES, "cases")
  ratio("default campaign", "llvm-isel-fuzzer", EVICTIONS, "evictions")
  split("x86_64 ppc64le", targets, " ")
  for (i = 1; i in targets; i++) {
    ratio("executable MIR, " targets[i], "Csmith pipeline, " targets[i], EXECUTED, "executed")
    ratio("IR, " targets[i], "Csmith pipeline, " targets[i], EXECUTED, "executed")
  }
  ratio("check", "llc -verify-machineinstrs", CASES, "cases")
}
