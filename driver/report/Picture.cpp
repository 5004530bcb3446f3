#include "driver/report/Picture.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Regex.h"

namespace rafuzz {

constexpr size_t MaxRows = 16, EventsShown = 30;

namespace {

/// What the trace tells about one virtual register.
struct Range {
  /// Slot indexes.
  SmallVector<std::pair<unsigned, unsigned>> Segments;
  /// The register that it holds at the end.
  StringRef Phys;
  /// Or else what became of it.
  StringRef Fate = "waiting";
  StringRef LastEvictor;
  unsigned Evictions = 0;
};

struct History {
  MapVector<StringRef, Range> Ranges;
  /// Virtual registers, by their events in order.
  std::vector<StringRef> Handled;
  SmallVector<StringRef> Events;
};

} // namespace

static void readSegments(StringRef Text, Range &R) {
  R.Segments.clear();
  for (StringRef Segment : drop_begin(split(Text, '['))) {
    auto [From, To] = Segment.split(',');
    unsigned Begin, End;
    if (!From.consumeInteger(10, Begin) && !To.consumeInteger(10, End))
      R.Segments.emplace_back(Begin, std::max(Begin, End));
  }
}

/// The last function that the evidence names, or else the last of all.
static History readTrace(StringRef Trace, StringRef Evidence) {
  SmallVector<StringRef> Functions(split(Trace, "allocate @"));
  auto Named = find_if(reverse(Functions), [&](StringRef Part) {
    return !Part.empty() && Evidence.contains(Part.split('\n').first);
  });
  History H;
  SplitString((Named == Functions.rend() ? Functions.back() : *Named)
                  .split('\n')
                  .second,
              H.Events, "\n");
  for (StringRef Event : H.Events) {
    SmallVector<StringRef> Words;
    SplitString(Event, Words, " ,");
    Words.resize(std::max<size_t>(Words.size(), 4));
    StringRef Verb = Words[0], Reg = Words[1];
    if (!Reg.starts_with("%") || Verb == "recolor" || Verb == "rematerialize")
      continue;
    Range &R = H.Ranges[Reg];
    H.Handled.push_back(Reg);
    if (Event.contains('['))
      readSegments(Event, R);
    R.Phys = Verb == "assign" ? Words[3] : "";
    R.Fate = Verb == "split"    ? "split"
             : Verb == "spill"  ? "spilled"
             : Verb == "select" ? "no register"
                                : "waiting";
    if (Verb == "evict") {
      R.LastEvictor = Words[3];
      ++R.Evictions;
    }
  }
  return H;
}

/// The evidence's first registers, and then the latest with their evictors.
static SetVector<StringRef> chooseRows(History &H, ArrayRef<StringRef> Named) {
  SetVector<StringRef> Rows;
  auto Add = [&](StringRef Reg) {
    if (Rows.size() < MaxRows && !H.Ranges.lookup(Reg).Segments.empty())
      Rows.insert(Reg);
  };
  for (StringRef Reg : concat<const StringRef>(Named, reverse(H.Handled))) {
    Add(Reg);
    Add(H.Ranges.lookup(Reg).LastEvictor);
  }
  return Rows;
}

static SmallVector<StringRef> registersNamedIn(StringRef Evidence) {
  static const Regex Virtual("%[0-9]+");
  SmallVector<StringRef> Named, Match;
  while (Named.size() < 3 && Virtual.match(Evidence, &Match)) {
    if (!is_contained(Named, Match[0]))
      Named.push_back(Match[0]);
    Evidence = Evidence.substr(Match[0].end() - Evidence.begin());
  }
  return Named;
}

/// The first slot at which both are live.
static unsigned clashOf(const Range &A, const Range &B) {
  for (auto [Begin, End] : A.Segments)
    for (auto [OtherBegin, OtherEnd] : B.Segments)
      if (Begin <= OtherEnd && OtherBegin <= End)
        return std::max(Begin, OtherBegin);
  return A.Segments.front().first;
}

Markup drawPicture(StringRef Trace, StringRef Evidence) {
  History H = readTrace(Trace, Evidence);
  SmallVector<StringRef> Named = registersNamedIn(Evidence);
  SetVector<StringRef> Rows = chooseRows(H, Named);
  if (Rows.empty())
    return "<p>The finding has no trace of greedy to draw.</p>";

  constexpr double Left = 55, Width = 640, RowHeight = 22;
  double First = UINT_MAX, Last = 0;
  for (StringRef Reg : Rows) {
    for (auto [Begin, End] : H.Ranges[Reg].Segments) {
      First = std::min<double>(First, Begin);
      Last = std::max<double>(Last, End + 1.0);
    }
  }
  auto X = [&](unsigned Slot) {
    return Left + Width * (Slot - First) / (Last - First);
  };
  auto Y = [&](StringRef Reg) {
    return RowHeight * (find(Rows, Reg) - Rows.begin() + 0.5);
  };

  Markup Bars, Arrows;
  SetVector<StringRef> Held;
  for (StringRef Reg : Rows) {
    const Range &R = H.Ranges[Reg];
    if (!R.Phys.empty())
      Held.insert(R.Phys);
    StringRef Fill = R.Phys.empty() ? "#99999966"
                                    : colour(find(Held, R.Phys) - Held.begin());
    Bars += {
        R"(<path class="grid" d="M{0} {1}h{2}"/><text class="{3}" x="{4}" y="{5}" text-anchor="end">{6}</text>)",
        Left,
        Y(Reg),
        Width,
        is_contained(Named, Reg) ? "named" : "",
        Left - 8,
        Y(Reg) + 4,
        Reg};
    for (auto [Begin, End] : R.Segments)
      Bars += {
          R"(<rect x="{0:f1}" y="{1}" width="{2:f1}" height="12" rx="2" fill="{3}"><title>{4}: {5} to {6}</title></rect>)",
          X(Begin),
          Y(Reg) - 6,
          std::max(X(End) - X(Begin), 3.0),
          Fill,
          Reg,
          Begin,
          End};
    Bars += {R"(<text x="{0}" y="{1}">{2}{3}</text>)", Left + Width + 12,
             Y(Reg) + 4, R.Phys.empty() ? R.Fate : R.Phys.take_front(24),
             R.Evictions ? Markup("; evicted {0}×, last by {1}", R.Evictions,
                                  R.LastEvictor)
                         : Markup()};
    if (Rows.contains(R.LastEvictor))
      Arrows += {
          R"(<path class="eviction" d="M{0:f1} {1}V{2}"/><circle class="eviction" cx="{0:f1}" cy="{2}" r="4"/>)",
          X(clashOf(R, H.Ranges[R.LastEvictor])) + 1.5, Y(R.LastEvictor),
          Y(Reg)};
  }
  double Bottom = RowHeight * Rows.size() + 14;
  return {
      R"(<figure class="wide"><svg role="img" aria-label="Live ranges" viewBox="0 0 1040 {0}">{1}{2}
<text x="{3}" y="{4}">slot {5:f0}</text><text x="{6}" y="{4}" text-anchor="end">{7:f0}</text></svg>
<figcaption>Each live range as greedy last saw it, coloured by its register, or grey without one. A red line runs from
an evictor to the dot on its victim. The evidence names the bold ones.</figcaption></figure>
<details><summary>Greedy's last events</summary><pre>{8}</pre></details>)",
      Bottom + 6,
      Bars,
      Arrows,
      Left,
      Bottom,
      First,
      Left + Width,
      Last - 1,
      join(ArrayRef(H.Events).take_back(EventsShown), "\n")};
}

} // namespace rafuzz
