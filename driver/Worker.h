#pragma once

#include "support/Subprocess.h"
#include "worker/Protocol.h"

namespace rafuzz {

/// The driver's end of one worker process.
class Worker {
public:
  static Expected<std::unique_ptr<Worker>>
  start(StringRef Program, ArrayRef<std::string> Environment = {});

  const Catalogue &catalogue() const { return Generators; }

  /// Of the allocator, as far as they are counted.
  unsigned numEdges() const { return Edges; }

  /// One Outcome for each case. A crash of the allocator is an Outcome too.
  Expected<std::vector<Outcome>> run(const Request &R);

private:
  Error launch();

  std::string Program;
  std::vector<std::string> Environment;
  unsigned Edges = 0;
  std::unique_ptr<Subprocess> Process;
  Catalogue Generators;
};

} // namespace rafuzz
