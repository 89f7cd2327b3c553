// Names mistakes from the catalogue. A failed case that no rule fits stays unnamed.
#pragma once

#include "judge/build_errors.hpp"
#include "judge/verdict.hpp"

namespace fenkit {

// Takes a submission's steps in order, since one mistake can show in many of them.
class Diagnosis {
 public:
  Diagnosis(const Catalogue& catalogue, std::vector<Warning> warnings, const Files& studentFiles);

  // Fills in Verdict::mistake. Gives the places of the rules that named something.
  Strings diagnose(const Step& step, std::vector<Verdict>& verdicts);
  // Once all steps are diagnosed: names the wrong answers that a later step has explained.
  void addLaterCauses(std::vector<Verdict>& verdicts) const;

 private:
  void blameWarnings(Verdict& verdict) const;
  bool apply(const MistakeRule& rule, const Step& step, const std::vector<Verdict*>& verdicts,
             const Verdict* simplest) const;

  const Catalogue& catalogue_;
  std::vector<Warning> warnings_;
  const Files& files_;
  std::string code_;  // All of them, without comments.
  std::map<std::string, Mistake> earlierBySymptom_;
  bool earlierStepFailed_ = false;
};

}  // namespace fenkit
