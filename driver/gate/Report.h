#pragma once

#include "driver/Table.h"
#include "driver/gate/Review.h"

namespace rafuzz {

/// A part of the report, as each format for people shows it.
struct Section {
  /// Our own words. Text from a patch or a case goes in Details or Listings.
  std::string Title, Summary;
  Table Details;
  /// A caption in our own words, and text to show as it is.
  std::vector<std::pair<std::string, std::string>> Listings;
  /// What it says about the patch, for a section that is a check.
  std::optional<Verdict> Is;
};

/// The first holds the verdict.
std::vector<Section> sectionsOf(const Review &R);

std::string asTerminalText(const Review &R);
std::string asMarkdown(const Review &R);
std::string asJUnit(const Review &R);
json::Object asJSON(const Review &R);

} // namespace rafuzz
