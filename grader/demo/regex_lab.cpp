#include "regex_lab.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/regex.hpp>
#include <csignal>
#include <functional>

#include "lab_values.hpp"
#include "lesson.hpp"
#include "support/files.hpp"

namespace fenkit::demo {
namespace {

constexpr rlim_t kPatternCpuSeconds = 1;
constexpr size_t kMostExtraLeaks = 12;

// What `matchIn` finds in each value. It gives a span, or null.
Json resultOf(const std::vector<LabValue>& values,
              const std::function<Json(const std::string&)>& matchIn) {
  Json featured = Json::array();
  Strings extraLeaks;
  int invalidCount = 0;
  int leakCount = 0;
  for (const auto& [text, isValid, isFeatured] : values) {
    const Json match = matchIn(text);
    const bool isLeak = !isValid && !match.is_null();
    invalidCount += isValid ? 0 : 1;
    leakCount += isLeak ? 1 : 0;
    if (isFeatured) {
      featured.push_back({{"text", text}, {"isValid", isValid}, {"match", match}});
    } else if (isLeak && extraLeaks.size() < kMostExtraLeaks) {
      extraLeaks.push_back(text);
    }
  }
  return {{"problem", ""},         {"problemAt", nullptr},     {"hint", ""},
          {"featured", featured},  {"extraLeaks", extraLeaks}, {"invalidCount", invalidCount},
          {"leakCount", leakCount}};
}

Json untried(const std::vector<LabValue>& values, const std::string& problem,
             std::optional<size_t> problemAt = std::nullopt) {
  Json result = resultOf(values, [](const std::string&) { return Json(); });
  result.update({{"problem", problem}, {"problemAt", problemAt}});
  return result;
}

Json matchAll(const std::string& pattern, const std::vector<LabValue>& values, RegexCall call) {
  boost::regex regex;
  try {
    regex.assign(pattern);
  } catch (const boost::regex_error& error) {
    // Boost goes on to quote the pattern, which the page marks by itself.
    const std::string text = error.what();
    const size_t at = characterStart(pattern, static_cast<size_t>(error.position()));
    const std::string problem = printable(trim(text.substr(0, text.find("The error occurred"))));
    return untried(values, "Boost.Regex says: " + problem, characterCount(pattern.substr(0, at)));
  }
  return resultOf(values, [&](const std::string& text) {
    boost::smatch match;
    if (call == RegexCall::kMatch ? !boost::regex_match(text, match, regex)
                                  : !boost::regex_search(text, match, regex)) {
      return Json();
    }
    const auto start = static_cast<size_t>(match.position());
    return spanJson(inCharacters({start, start + match.str().size()}, text));
  });
}

// Boost bounds one match but not thousands of them, and a thread cannot be stopped.
std::optional<Json> inLimitedChild(const std::function<Json()>& work) {
  const Descriptor answer(memfd_create("answer", MFD_CLOEXEC));
  const pid_t child = answer ? fork() : -1;
  if (child < 0) {
    failWithErrno("try the pattern");
  }
  if (child == 0) {
    const rlimit cpu{kPatternCpuSeconds, kPatternCpuSeconds};
    setrlimit(RLIMIT_CPU, &cpu);
    prctl(PR_SET_DUMPABLE, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    try {
      writeAll(answer, jsonText(work(), -1), "the answer");
    } catch (const std::exception&) {
      _exit(1);
    }
    _exit(0);
  }
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  return readJson(readAll(answer));
}

std::string sourceCodeHint(const std::string& pattern) {
  if (pattern.size() > 1 && pattern.front() == '"' && pattern.back() == '"') {
    return "Leave out the quotes: here they are part of the pattern.";
  }
  if (contains(pattern, "\\\\")) {
    return "Type one backslash here, where a C++ string needs two.";
  }
  if (Pattern(R"((*UTF)[\s\p{Z}])").foundIn(pattern)) {
    return "A space in a pattern must match a space, and no field has one.";
  }
  const std::optional<Strings> foreign = Pattern("(*UTF)[^ -~]").search(pattern);
  return foreign ? "The pattern has " + describe((*foreign)[0]) + ", and no field does." : "";
}

}  // namespace

Json tryPattern(const std::string& pattern, Field field, RegexCall call) {
  const std::vector<LabValue>& values = labValues(field);
  if (characterCount(pattern) > kLongestPattern) {
    return untried(values, "The pattern is too long: the limit is " +
                               countOf(kLongestPattern, "character") + ".");
  }
  std::optional<Json> result = inLimitedChild([&] { return matchAll(pattern, values, call); });
  if (!result) {
    result = untried(
        values, "This pattern runs away, so it was stopped. Look for a repeat inside a repeat.");
  }
  (*result)["hint"] = sourceCodeHint(pattern);
  return *result;
}

}  // namespace fenkit::demo
