#include "driver/gate/CompileTime.h"
#include <cmath>
#include <numeric>

namespace rafuzz {

constexpr unsigned NumRounds = 16;
/// Student's t for 95% and NumRounds - 1 degrees of freedom.
constexpr double Confidence = 2.131;

static double greedyNanoseconds(const Outcome &O) {
  double Sum = 0;
  for (const std::string &Line : O.Trace)
    Sum += cantFail(json::parse<std::vector<int64_t>>(Line))[1];
  return Sum;
}

Expected<std::optional<CompileTime>> CompileTime::measure(Judge &J,
                                                          const Request &Turn) {
  CompileTime Result = {.Workload = Turn.Generator + " on " + Turn.Target};
  Request R = Turn.slice(0, divideCeil(Turn.Count, 4));
  R.What = Mode::Meter;
  // No termination oracle runs here. A case that times out is left out.
  R.TimeLimit = 0.5;
  SmallVector<double> Changes;
  for (; Changes.size() != NumRounds; R.First += R.Count) {
    std::vector<Outcome> Ours, Theirs;
    bool SubjectFirst = Changes.size() % 2;
    for (bool IsSubject : {SubjectFirst, !SubjectFirst})
      if (Error E = IsSubject ? J.askSubject(R).moveInto(Ours)
                              : J.askBaseline(R).moveInto(Theirs))
        return E;
    double Patched = 0, Stock = 0;
    for (auto [A, B] : zip_equal(Ours, Theirs)) {
      if (!A.Completed || !B.Completed)
        continue;
      Patched += greedyNanoseconds(A);
      Stock += greedyNanoseconds(B);
      ++Result.Cases;
    }
    if (Stock == 0)
      return std::nullopt;
    Changes.push_back(Patched / Stock - 1);
  }

  Result.Change = std::reduce(Changes.begin(), Changes.end()) / NumRounds;
  double Squares = 0;
  for (double Change : Changes)
    Squares += std::pow(Change - Result.Change, 2);
  Result.Noise = Confidence * std::sqrt(Squares / (NumRounds - 1) / NumRounds);
  return Result;
}

} // namespace rafuzz
