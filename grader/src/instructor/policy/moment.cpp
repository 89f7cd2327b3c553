#include "instructor/policy/moment.hpp"

#include "support/files.hpp"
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
  const absl::CivilSecond clock(year, month, day, hour, minute, second);
  // It carries 30 February over into March.
  const bool exists = clock.month() == month && clock.day() == day && clock.hour() == hour;
  return exists ? std::optional(Moment{clock, std::nullopt}) : std::nullopt;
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
    const int minutesEast = (number(9) * 60 + number(10)) * ((*parts)[8] == "-" ? -1 : 1);
    moment->zone = absl::FixedTimeZone(minutesEast * 60);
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

std::string Moment::text() const {
  const absl::TimeZone utc = absl::UTCTimeZone();
  const std::string ending = !zone ? "" : zone == utc ? " Z" : " %Ez";
  return absl::FormatTime("%F %T" + ending, in(utc), zone.value_or(utc));
}

absl::TimeZone machineZone() {
  // The library calls the local zone "/etc/localtime", which means another on another machine.
  std::error_code noLink;
  const std::string path = environment("TZ").value_or(fs::read_symlink("/etc/localtime", noLink));
  absl::TimeZone zone;
  for (const std::string& name : {Pattern("^.*zoneinfo/|^:").replace(path, ""),
                                  trim(tryReadFile("/etc/timezone").value_or(""))}) {
    if (!name.empty() && absl::LoadTimeZone(name, &zone)) {
      return zone;
    }
  }
  return absl::FixedTimeZone(absl::LocalTimeZone().At(absl::FromTimeT(time(nullptr))).offset);
}

std::optional<Moment> readMoment(std::string_view text) {
  static const Pattern spaces(R"((?:\s|\xC2\xA0|\xE2\x80\xAF)+)");
  const std::string plain = trim(spaces.replace(text, " "));
  const std::optional<Moment> iso = isoMoment(plain);
  return iso ? iso : momentInWords(plain);
}

}  // namespace fenkit
