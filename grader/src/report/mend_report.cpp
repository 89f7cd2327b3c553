#include "report/mend_report.hpp"

#include <fmt/format.h>

#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr size_t kShownSuspects = 12;

std::string codeInDiff(const std::string& line) {
  return printable(replaceAll(line, "\t", "    "));
}

std::string editDiff(const Edit& edit, const TextStyle& style) {
  const Strings after = splitLines(edit.after);
  // A line that is only added to is context, not a change.
  const bool stays = after.size() > 1 && hasItem(after, edit.before);
  const auto row = [&](char sign, const std::string& line) {
    const std::string text = sign + (" " + codeInDiff(line));
    const bool isPainted = style.color && sign != ' ';
    return (isPainted ? fmt::format("\x1b[{}m{}\x1b[0m", sign == '+' ? 32 : 31, text) : text) +
           "\n";
  };
  std::string text = fmt::format("{}:{} ({})\n", printable(edit.file), edit.line, edit.kind);
  text += stays ? "" : row('-', edit.before);
  for (const std::string& line : after) {
    text += row(stays && line == edit.before ? ' ' : '+', line);
  }
  return text;
}

std::string fileAndLine(const Place& place, const std::string& folder) {
  return printable(fmt::format("{}:{}", (fs::path(folder) / place.file).string(), place.line));
}

std::string suspectsText(const Where& where, const std::string& folder) {
  std::string text = where.suspects.empty() ? "" : "\n";
  for (size_t i = 0; i < std::min(where.suspects.size(), kShownSuspects); i++) {
    text += fmt::format("{}  {}\n", fileAndLine(where.suspects[i], folder),
                        codeInDiff(trim(where.suspects[i].text)));
  }
  const size_t more = std::max(where.suspects.size(), kShownSuspects) - kShownSuspects;
  return text + (more > 0 ? fmt::format("and {}.\n", countOf(more, "more line")) : "");
}

}  // namespace

std::string mendReport(const Record& record, const TextStyle& style) {
  if (!record.mend) {
    return "No mend was found.\n";
  }
  const Mend& mend = *record.mend;
  std::string text = fmt::format(
      "With {} changed{}, it scores {}/{}{}:\n", countOf(mend.edits.size(), "line"),
      mend.editCount == mend.edits.size() ? "" : " by " + countOf(mend.editCount, "edit"),
      mend.score, record.maxScore,
      mend.proven ? ""
                  : " on these cases.\nNo hidden case tests this change, so it may only fit them, "
                    "and earns no credit");
  for (const Edit& edit : mend.edits) {
    text += "\n" + editDiff(edit, style);
  }
  return text;
}

std::string whereConclusion(const Record& record, const Where& where) {
  if (!hasBeenGraded(record.status)) {
    return printableLines(record.message);
  }
  if (record.status == Status::Graded && record.score == record.maxScore) {
    return "Every required step passes, so there is nothing to look for.";
  }
  if (!where.spots.empty()) {
    const char* const lines = where.spots.size() == 1 ? "this line" : "each of these lines";
    return record.status == Status::DoesNotCompile
               ? fmt::format("With a small change to {}, it compiles and scores {} of {}.", lines,
                             where.score, record.maxScore)
               : fmt::format("A small change to {} takes you from {} to {} of {}.", lines,
                             record.score, where.score, record.maxScore);
  }
  return std::string("No small change that fenkit knows makes another step pass.\n") +
         (!where.suspects.empty() ? "Only the failing cases ran these lines:"
          : record.status == Status::DoesNotCompile
              ? "The code does not compile: start with the first error."
              : "It found no single line to point at. Something may be missing: ask for a hint, or "
                "follow the failing case with debug.");
}

std::string whereReport(const Record& record, const Where& where, const std::string& folder) {
  std::string text;
  for (const Spot& spot : where.spots) {
    text += fmt::format("{}\n    {}\n{}\n", fileAndLine(spot.place, folder),
                        codeInDiff(trim(spot.place.text)), wrapped(spot.look));
  }
  return text + wrapped(whereConclusion(record, where)) + suspectsText(where, folder);
}

}  // namespace fenkit
