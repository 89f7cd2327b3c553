#include "instructor/policy/moment.hpp"

#include <fmt/format.h>

#include <ctime>

#include "support/pattern.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

int digitsIn(const std::string& digits) {
  return digits.empty() ? 0 : std::stoi(digits);
}

// From 1, or 0. By the first letters in English, German, French, Spanish, Portuguese and Dutch.
int monthNamed(const std::string& word) {
  static const Strings starts = {
      "jan ene",  "feb fev",     "mar maa mrt mrz", "apr avr abr", "may mai mei", "jun juin",
      "jul juil", "aug aou ago", "sep set",         "oct okt out", "nov",         "dec dez dic"};
  const std::string name = folded(word);
  for (size_t month = 0; month < starts.size(); month++) {
    for (const std::string& start : split(starts[month], ' ')) {
      if (name.starts_with(start)) {
        return static_cast<int>(month) + 1;
      }
    }
  }
  return 0;
}

std::optional<Moment> momentAt(int year, int month, int day, int hour, int minute, int second) {
  tm date{};
  date.tm_year = year - 1900;
  date.tm_mon = month - 1;
  date.tm_mday = day;
  const int64_t midnight = timegm(&date);  // It carries 30 February over into March.
  if (date.tm_mon != month - 1 || date.tm_mday != day || hour > 23 || minute > 59 || second > 60) {
    return std::nullopt;
  }
  return Moment{midnight + (int64_t{hour} * 60 + minute) * 60 + second, std::nullopt};
}

std::optional<Moment> isoMoment(const std::string& text) {
  static const Pattern iso(
      R"((?i)^(\d{4})-(\d\d)-(\d\d)[T ](\d\d?)[:_]?(\d\d)(?::(\d\d)(?:\.\d+)?)?)"
      R"( ?(Z|UTC|([-+])(\d\d):?(\d\d)?)?$)");
  const std::optional<Strings> parts = iso.search(text);
  if (!parts) {
    return std::nullopt;
  }
  const auto number = [&](size_t group) { return digitsIn((*parts)[group]); };
  std::optional<Moment> moment =
      momentAt(number(1), number(2), number(3), number(4), number(5), number(6));
  if (moment && !(*parts)[7].empty()) {
    moment->offset = (number(9) * 60 + number(10)) * ((*parts)[8] == "-" ? -60 : 60);
  }
  return moment;
}

std::optional<Moment> momentInWords(const std::string& text) {
  static const Pattern words(
      R"((?i)^(?:[^\d ]+ )?(?:([^\d ]+) (\d\d?)|(\d\d?)\.?(?: de)? ([^\d ]+)(?: de)?),? (\d{4}),?)"
      R"( (\d\d?)[:_.h]?(\d\d)(?: ?([AP])\.? ?M\.?)?$)");
  const std::optional<Strings> parts = words.search(text);
  if (!parts) {
    return std::nullopt;
  }
  const Strings& part = *parts;
  const int hour = digitsIn(part[6]);
  return momentAt(digitsIn(part[5]), monthNamed(part[1] + part[4]), digitsIn(part[2] + part[3]),
                  part[8].empty() ? hour : hour % 12 + (lowerCase(part[8]) == "p" ? 12 : 0),
                  digitsIn(part[7]), 0);
}

}  // namespace

int64_t Moment::secondsAfter(const Moment& other) const {
  return clock - other.clock - (offset && other.offset ? *offset - *other.offset : 0);
}

std::string Moment::text() const {
  const time_t seconds = clock;
  tm date{};
  gmtime_r(&seconds, &date);
  char buffer[32];
  std::string shown(buffer, strftime(buffer, sizeof buffer, "%F %T", &date));
  if (offset) {
    const int minutes = std::abs(*offset) / 60;
    shown += minutes == 0 ? " Z"
                          : fmt::format(" {}{:02}:{:02}", *offset < 0 ? '-' : '+', minutes / 60,
                                        minutes % 60);
  }
  return shown;
}

std::optional<Moment> readMoment(std::string_view text) {
  static const Pattern spaces(R"((?:\s|\xC2\xA0|\xE2\x80\xAF)+)");
  const std::string plain = trim(spaces.replace(text, " "));
  const std::optional<Moment> iso = isoMoment(plain);
  return iso ? iso : momentInWords(plain);
}

}  // namespace fenkit
