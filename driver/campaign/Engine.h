#pragma once

#include "driver/campaign/Corpus.h"
#include "engines/Wire.h"

namespace rafuzz {

enum class EngineKind {
  Seeded,
  LibFuzzer,
  AFL,
  /// A fuzz target that was started by hand, and has started this process.
  Parent
};

/// What it takes to start a coverage-guided engine.
struct EnginePlan {
  EngineKind Kind = EngineKind::Seeded;
  uint64_t Seed = 0;
  /// Its first inputs are the corpora at or below this folder.
  std::string CorpusRoot;
};

/// The campaign's end of libFuzzer or AFL++, which proposes one case at a time.
class Engine {
public:
  /// The engine works in a new folder below Out, which ends with it.
  static Expected<std::unique_ptr<Engine>>
  start(const EnginePlan &Plan, const CaseCodec &Codec, StringRef Out);
  Engine(const Engine &) = delete;
  ~Engine();

  /// Nothing if the engine takes a moment, or has ended.
  Expected<std::optional<Request>> next();
  /// Each case from next() needs its answer before there is another.
  void answer(const Outcome &O, bool HasNewFinding);
  bool hasEnded() const { return Ended; }

  /// Starts the name of each engine's folder.
  static constexpr char FolderPrefix[] = ".engine";

private:
  explicit Engine(const CaseCodec &Codec) : Codec(Codec) {}
  Error writeInputs(const EnginePlan &Plan);
  Error spawn(const EnginePlan &Plan);

  const CaseCodec &Codec;
  SmallString<128> Folder;
  int Socket = -1, Pid = 0;
  bool Ended = false;
  uint64_t Proposed = 0;
  engine::Question Asked;
  engine::Answer Reply;
};

} // namespace rafuzz
