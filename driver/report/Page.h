#pragma once

#include "driver/campaign/Record.h"
#include "driver/report/Markup.h"

namespace rafuzz {

/// Where `matrix` leaves its result for the page, in --out.
inline constexpr char MatrixFile[] = "matrix.json";

/// One self-contained page on all that is at or below Folder. A part that
/// cannot be read is named on the page, and added to Problems.
Expected<Markup> makePage(const std::string &Folder,
                          std::vector<std::string> &Problems);

} // namespace rafuzz
