// Names mistakes from the catalogue. A failed case that no rule fits stays unnamed.
#pragma once

#include "assignment/catalogue.hpp"
#include "judge/verdict.hpp"

namespace fenkit {

// Takes a submission's steps in order, since one mistake can show in many of them.
class Diagnosis {
 public:
  // `code` is the student's sources, without comments.
  Diagnosis(const Catalogue& catalogue, const Assignment& assignment, std::string code)
      : catalogue_(catalogue), assignment_(assignment), code_(std::move(code)) {}

  // Fills in Verdict::mistake.
  void diagnose(const Step& step, std::vector<Verdict>& verdicts);

 private:
  void apply(const MistakeRule& rule, std::vector<Verdict>& verdicts,
             const Verdict* simplest) const;
  bool explains(const MistakeRule& rule, const Verdict& verdict) const;

  const Catalogue& catalogue_;
  const Assignment& assignment_;
  std::string code_;
  std::map<std::string, Mistake> earlierBySymptom_;
  bool earlierStepFailed_ = false;
};

}  // namespace fenkit
