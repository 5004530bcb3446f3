#include "driver/report/Chart.h"
#include <cmath>

namespace rafuzz {

std::string formatDuration(double Seconds) {
  if (Seconds < 120)
    return formatv("{0:f0} s", Seconds);
  return Seconds < 7200 ? formatv("{0:f0} min", Seconds / 60).str()
                        : formatv("{0:f1} h", Seconds / 3600).str();
}

/// The next number that is easy to read, and so are its quarters.
static double roundUp(double Value) {
  double Unit = std::pow(10, std::floor(std::log10(Value)));
  for (double Factor : {1.0, 1.2, 2.0, 4.0, 6.0, 8.0})
    if (Value <= Factor * Unit)
      return Factor * Unit;
  return 10 * Unit;
}

Markup drawChart(StringRef Title, ArrayRef<Curve> Curves) {
  constexpr double Left = 60, Top = 10, Width = 420, Height = 150;
  double MaxTime = 4, MaxValue = 4;
  for (const Curve &C : Curves) {
    for (auto [Time, Value] : C) {
      MaxTime = std::max(MaxTime, Time);
      MaxValue = std::max(MaxValue, Value);
    }
  }
  MaxValue = roundUp(MaxValue);

  Markup Shapes;
  for (double Share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    Shapes += {
        R"(<path class="grid" d="M{0} {1}h{2}"/><text x="{3}" y="{4}" text-anchor="end">{5:f0}</text>)",
        Left,
        Top + Height * (1 - Share),
        Width,
        Left - 6,
        Top + Height * (1 - Share) + 4,
        MaxValue * Share};
    Shapes += {R"(<text x="{0}" y="{1}" text-anchor="middle">{2}</text>)",
               Left + Width * Share, Top + Height + 18,
               formatDuration(MaxTime * Share)};
  }
  for (auto [Index, C] : enumerate(Curves)) {
    Markup Points;
    for (auto [Time, Value] : C)
      Points += {"{0:f1},{1:f1} ", Left + Width * Time / MaxTime,
                 Top + Height * (1 - Value / MaxValue)};
    Shapes += {
        R"(<polyline fill="none" stroke-width="2" stroke="{0}" points="{1}"/>)",
        colour(Index), Points};
  }
  return {
      R"(<figure><figcaption>{0}</figcaption><svg role="img" aria-label="{0}" viewBox="0 0 510 185">{1}</svg></figure>)",
      Title, Shapes};
}

} // namespace rafuzz
