#include "driver/campaign/Corpus.h"
#include "driver/InputFile.h"
#include "driver/InputLimits.h"
#include "driver/campaign/Record.h"
#include "fuzzers/ByteSource.h"
#include "support/Files.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace rafuzz {

using Name = support::ulittle32_t;

/// It does not depend on what other sources there are, so a corpus outlasts new
/// generators and another --gen.
static uint32_t nameOf(const Request &Source) {
  return xxh3_64bits(Source.Generator + ' ' + Source.Target +
                     Source.Input.Text);
}

static uint32_t nameIn(StringRef Bytes) {
  return Bytes.size() < sizeof(Name) ? 0
                                     : support::endian::read32le(Bytes.data());
}

CaseCodec::CaseCodec(std::vector<Request> Given) : Sources(std::move(Given)) {
  append_range(Names, map_range(Sources, nameOf));
}

Request CaseCodec::decode(StringRef Bytes) const {
  uint32_t Wanted = nameIn(Bytes);
  auto Nearest = min_element(Names, [&](uint32_t A, uint32_t B) {
    return (A ^ Wanted) < (B ^ Wanted);
  });
  Request R = Sources[Nearest - Names.begin()].slice(0, 1);
  R.Bytes = Bytes.substr(sizeof(Name));
  return R;
}

bool CaseCodec::knows(StringRef Bytes) const {
  return is_contained(Names, nameIn(Bytes));
}

std::vector<std::string> CaseCodec::starters(uint64_t Seed) const {
  std::vector<std::string> Cases;
  for (auto [I, Source] : enumerate(Names))
    Cases.push_back(bytesOf(Name(Source)).str() +
                    ByteSource::seededBytes(Seed, I, 1024));
  return Cases;
}

std::string CaseCodec::encode(const Request &R, size_t Size) {
  return bytesOf(Name(nameOf(R))).str() +
         (R.Bytes ? R.Bytes->substr(0, Size)
                  : ByteSource::seededBytes(R.Seed, R.First, Size));
}

Expected<CorpusFile> CorpusFile::of(Judge &J, const Request &R,
                                    size_t BytesUsed, bool AsText) {
  if (R.Generator.empty())
    return CorpusFile{sys::path::extension(R.Input.Name).str(), R.Input.Text};
  // A mutant also depends on its file, and Csmith's program on the case's
  // index.
  if (!AsText && R.Generator != Mutator && R.Generator != "csmith")
    return CorpusFile{".bin", CaseCodec::encode(R, BytesUsed)};
  Expected<Case> C = J.describe(R);
  if (!C)
    return C.takeError();
  return CorpusFile{C->isMIR() ? ".mir" : ".ll",
                    formatv("{0} RUN: llc {1} -o - %s\n{2}",
                            C->isMIR() ? '#' : ';', join(C->Flags, " "),
                            C->Text)};
}

Error CorpusFile::saveIn(const Twine &Folder) const {
  return writeFile(Folder + "/" + digest(Content) + Extension, Content);
}

static constexpr StringRef TextExtensions[] = {".ll", ".bc", ".mir"};

Expected<std::vector<std::string>>
listCorpusFiles(ArrayRef<std::string> Paths) {
  std::vector<std::string> Files;
  for (const std::string &Path : Paths) {
    if (!sys::fs::is_directory(Path)) {
      Files.push_back(Path);
      continue;
    }
    // Both engines name their files without an extension.
    auto Below = findFiles(Path, {".ll", ".bc", ".mir", ".bin", "", ".json"});
    if (!Below)
      return Below;
    auto IsIn = [](StringRef Folder) {
      return [=](StringRef File) {
        return sys::path::filename(sys::path::parent_path(File)) == Folder;
      };
    };
    if (any_of(*Below, IsIn(RecordsFolder)))
      erase_if(*Below, std::not_fn(IsIn("corpus")));
    erase_if(*Below, [](StringRef File) { return File.ends_with(".json"); });
    if (Below->empty())
      return makeError("{0} holds no input", Path);
    append_range(Files, *Below);
  }
  return Files;
}

Expected<Request> readCorpusFile(StringRef Path, const Catalogue &Available) {
  if (is_contained(TextExtensions, sys::path::extension(Path).lower())) {
    Expected<Case> Input = readInputFile(Path, {}, /*Execute=*/false);
    if (!Input)
      return Input.takeError();
    return Request{.Input = std::move(*Input)};
  }
  Expected<std::string> Bytes = readInput(Path);
  if (!Bytes)
    return Bytes.takeError();
  // An engine leaves names that no source has. They meant a default one.
  std::vector<Request> Sources;
  for (const GeneratorInfo &G : Available)
    for (const std::string &Target : G.Targets)
      if (Request R = {.Generator = G.Name, .Target = Target};
          !G.Family.empty() || nameOf(R) == nameIn(*Bytes))
        Sources.push_back(std::move(R));
  return CaseCodec(std::move(Sources)).decode(*Bytes);
}

} // namespace rafuzz
