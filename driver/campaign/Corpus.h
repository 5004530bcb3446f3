#pragma once

#include "driver/campaign/Judge.h"

namespace rafuzz {

/// Turns the bytes of an engine or a corpus file into a case. The first four
/// name the source, and its generator draws from the rest.
class CaseCodec {
public:
  /// Each source is a generator with its target, or a file to mutate.
  explicit CaseCodec(std::vector<Request> Sources);

  /// Bytes that name no source get the one with the nearest name.
  Request decode(StringRef Bytes) const;
  bool knows(StringRef Bytes) const;
  /// One case of each source.
  std::vector<std::string> starters(uint64_t Seed) const;
  ArrayRef<Request> sources() const { return Sources; }

  /// R is for one generated case, which drew Size bytes.
  static std::string encode(const Request &R, size_t Size);

private:
  std::vector<Request> Sources;
  std::vector<uint32_t> Names;
};

/// A file of a corpus.
struct CorpusFile {
  std::string Extension, Content;

  /// R's one case as bytes, or as text if that is asked for or if bytes would
  /// not give it again.
  static Expected<CorpusFile> of(Judge &J, const Request &R, size_t BytesUsed,
                                 bool AsText = false);
  /// Its name is its digest, so runs can share a folder.
  Error saveIn(const Twine &Folder) const;
};

/// The files among Paths, and the .ll, .bc, .mir and engines' files below the
/// folders among them. Of a campaign's folder, only the corpora count.
Expected<std::vector<std::string>> listCorpusFiles(ArrayRef<std::string> Paths);

/// The case in one of those.
Expected<Request> readCorpusFile(StringRef Path, const Catalogue &Available);

} // namespace rafuzz
