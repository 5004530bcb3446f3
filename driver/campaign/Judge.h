#pragma once

#include "driver/Worker.h"
#include "driver/variants/Variant.h"

namespace rafuzz {

/// The variant under test and the one it is judged against, both built.
struct Subjects {
  Variant Subject;
  std::optional<Variant> Baseline;
  std::string SubjectProgram, BaselineProgram;
  /// If set, this program is the subject, and the worker judges it from
  /// outside.
  std::string LLC;
  /// For the subject's workers, as NAME=VALUE.
  std::vector<std::string> Environment;

  /// A baseline with the subject's own source is dropped.
  static Expected<Subjects>
  build(Variant Subject, std::optional<Variant> Baseline, unsigned Jobs);

  /// An llc program as the subject.
  static Expected<Subjects> buildFor(StringRef LLC, unsigned Jobs);

  bool mustBeIdentical() const {
    return Baseline && Subject.Expect.IdenticalOutput &&
           Baseline->Expect.IdenticalOutput;
  }
};

/// Where a case comes from, which decides how it counts against a variant.
enum class Provenance {
  /// An independent sample, which counts in the sign test.
  Seeded,
  /// Derived from another case, or chosen for its result.
  Mutated,
  /// A test or a user's file, which must not regress at all.
  File,
};

/// One case's outcomes. Differential findings are the Subject's.
struct Trial {
  Outcome Subject;
  std::optional<Outcome> Baseline;
  Provenance Source = Provenance::Seeded;
  /// Its place among the cases of its request.
  unsigned Offset = 0;
};

/// Other's finding that is the same as Side's finding F. A crash at the same
/// step of the same pass is the same, even if a patch has reworded it.
const Finding *findCounterpart(const Finding &F, const Outcome &Side,
                               const Outcome &Other);

/// The finding of O that shows a stored one again. An external llc may lack
/// assertions, and then crashes, loops or writes invalid code instead.
const Finding *findRecurrence(const Finding &Stored, const Outcome &O,
                              bool IsExternal);

/// Fails with the reason if an `execution` finding could not have come back,
/// because the program did not run.
Error checkExecuted(const Finding &Sought, const Outcome &O);

/// One job's workers, and the comparisons between them.
class Judge {
public:
  static Expected<Judge> start(const Subjects &Of);

  const Subjects &subjects() const { return *Of; }
  const Catalogue &catalogue() const { return Subject->catalogue(); }

  unsigned numEdges() const { return Subject->numEdges(); }

  Expected<std::vector<Trial>> run(const Request &R);

  /// One side's outcome of a request for one case.
  Expected<Outcome> runOnSubject(const Request &R);
  Expected<Outcome> runOnBaseline(const Request &R);

  /// Runs the last of R's cases again. They now follow other cases than before,
  /// which brings out state that leaks and order that depends on addresses.
  Error repeatTail(const Request &R, MutableArrayRef<Trial> Trials);

  /// The text of R's first case.
  Expected<Case> describe(const Request &R);

  /// Judges a case from its text, in full, and names the pass at fault. With
  /// Repeat, it is also compared with further runs of itself.
  Expected<Outcome> examine(const Case &Input, bool Repeat = false);

  /// One side's outcomes, without any comparison.
  Expected<std::vector<Outcome>> askSubject(Request R);
  Expected<std::vector<Outcome>> askBaseline(Request R);

private:
  /// Gives a request for a patched worker stock's reference results.
  /// FromBaseline has the baseline's outcomes, if they are at hand.
  Error addReferences(Request &R, ArrayRef<Outcome> FromBaseline = {});
  Expected<std::vector<Outcome>> askStock(const Request &R);
  /// With a timeout that is relative to the baseline's time.
  Expected<std::vector<Outcome>>
  askSubjectAfter(Request R, ArrayRef<Outcome> FromBaseline);
  Error findPasses(const Case &Input, Outcome &Result);

  const Subjects *Of = nullptr;
  std::unique_ptr<Worker> Subject, Baseline;
  /// Started only if neither of those can give references.
  std::unique_ptr<Worker> Stock;
  /// The subject has exceeded the long timeout, so the short one is trusted.
  bool HasConfirmedTimeout = false;
};

} // namespace rafuzz
