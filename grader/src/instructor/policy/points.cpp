#include "instructor/policy/points.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "support/pattern.hpp"
#include "support/unicode.hpp"

namespace fenkit {

std::string pointsText(Hundredths points) {
  std::string text = fmt::format("{}{}.{:02}", points < 0 ? "-" : "", std::abs(points) / 100,
                                 std::abs(points) % 100);
  text.erase(text.find_last_not_of('0') + 1);
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

Json pointsJson(const std::optional<Hundredths>& points) {
  if (!points) {
    return {};
  }
  return *points % 100 == 0 ? Json(*points / 100) : Json(static_cast<double>(*points) / 100);
}

std::optional<Hundredths> readPoints(std::string_view text) {
  static const Pattern oddSpace(R"(\xC2\xA0|\xE2\x80\xAF)");
  static const Pattern oddMinus(R"(\xE2\x88\x92|\xE2\x80\x93)");
  // The last mark is the decimal one, as Canvas reads it. An apostrophe keeps a sign as text.
  static const Pattern number(
      R"(^'?([-+]?) ?(?=[.,]?\d)(\d{0,6}|\d{1,3}([,. ])\d{3}(?=[.,])(?!\3))(?:[.,](\d*))?$)");
  static const Pattern thousandsOrDecimals(R"(^\D*[1-9][.,]\d{3}$)");
  static const Pattern scientific(R"(^-?\d([.,]\d+)?[Ee][-+]0*[0-5]$)");
  const std::string plain = trim(oddMinus.replace(oddSpace.replace(text, " "), "-"));
  if (scientific.foundIn(plain)) {
    const std::string digits = replaceAll(plain, ",", ".");
    double points = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), points);
    return std::llround(points * 100);
  }
  const std::optional<Strings> parts = number.search(plain);
  if (!parts || thousandsOrDecimals.foundIn(plain)) {
    return std::nullopt;
  }
  const int64_t thousandths = std::stoll(folded((*parts)[2]) + ((*parts)[4] + "000").substr(0, 3));
  return (thousandths + 5) / 10 * ((*parts)[1] == "-" ? -1 : 1);
}

}  // namespace fenkit
