#include "tensor/pairing.h"

#include <algorithm>
#include <numeric>

#include "base/codes.h"
#include "base/error.h"
#include "base/text.h"
#include "tensor/arrange.h"
#include "tensor/layout.h"

namespace nngauge {
namespace {

using Infos = std::vector<TensorInfo>;
using Indexes = std::vector<std::size_t>;
using Relation = bool (*)(const TensorInfo&, const TensorInfo&);

bool same_name(const TensorInfo& a, const TensorInfo& b) {
  return !a.name.empty() && a.name == b.name;
}

// As `convert` writes a name into an ncnn file, which is split at white space.
std::string without_spaces(std::string_view name) {
  std::string text;
  for (const char c : name) {
    text += static_cast<unsigned char>(c) <= ' ' ? fmt::format("%{:02X}", int{c}) : std::string{c};
  }
  return text;
}

bool mangles_to(std::string_view name, std::string_view mangled) {
  if (!name.empty() && without_spaces(name) == mangled) return true;
  // onnx2tf lets no name start with a slash.
  if (name.starts_with('/') && mangled.starts_with("wa/"))
    return name == mangled.substr(2) || mangles_to(name.substr(1), mangled.substr(3));
  if (name.ends_with(":0") && name.substr(0, name.size() - 2) == mangled) return true;
  if (name.find(':') == std::string_view::npos) return false;
  const auto views = split(name, ':');
  const std::vector<std::string> pieces(views.begin(), views.end());
  return join(pieces, "__") == mangled || join(pieces, "_") == mangled;
}

bool mangled_name(const TensorInfo& a, const TensorInfo& b) {
  return mangles_to(a.name, b.name) || mangles_to(b.name, a.name);
}

bool fitting_shape(const TensorInfo& a, const TensorInfo& b) {
  // An unranked side is the one to be fitted, since anything fits into it.
  if (a.ranked != b.ranked)
    return (a.ranked ? plan_arrangement(b, a) : plan_arrangement(a, b)).has_value();
  if (!a.ranked) {
    return a.shape.empty() || b.shape.empty() || element_count(a.shape) == element_count(b.shape);
  }
  return plan_arrangement(a, b) || plan_arrangement(b, a);
}

bool same_shape(const TensorInfo& a, const TensorInfo& b) {
  return a.ranked && b.ranked && a.shape == b.shape && !layouts_differ(a, b);
}

bool any_two(const TensorInfo&, const TensorInfo&) { return true; }

Indexes all_of(const Infos& infos) {
  Indexes indexes(infos.size());
  std::iota(indexes.begin(), indexes.end(), 0);
  return indexes;
}

Indexes related(const TensorInfo& one, const Infos& infos, Indexes among, Relation relation) {
  std::erase_if(among, [&](std::size_t i) { return !relation(one, infos[i]); });
  return among;
}

std::string listed(const Infos& infos, const Indexes& indexes) {
  std::vector<std::string> names;
  for (const std::size_t i : indexes) {
    const TensorInfo& info = infos[i];
    names.push_back(
        fmt::format("'{}'{}", info.name, info.ranked ? " " + shape_text(info.shape) : ""));
  }
  return join(names, ", ");
}

class Pairer {
 public:
  Pairer(const Infos& own, const Infos& references, std::string_view noun)
      : own_(own), references_(references), noun_(noun) {
    result_.unpaired_own = all_of(own);
    result_.unpaired_references = all_of(references);
  }

  void pair_stated(const std::string& own_name, const std::string& reference_name) {
    const Indexes own = related({own_name}, own_, all_of(own_), same_name);
    if (own.empty()) return;
    const Indexes found = related({reference_name}, references_, all_of(references_), same_name);
    if (found.empty()) {
      fail("--map {}={}: the reference has no {} '{}'; it has {}", own_name, reference_name, noun_,
           reference_name, listed(references_, all_of(references_)));
    }
    const TensorPair pair{own[0], found[0]};
    for (const TensorPair& earlier : result_.pairs) {
      if (earlier == pair) return;
      if (earlier.own == pair.own || earlier.reference == pair.reference) {
        fail("--map {}={} contradicts --map {}={}; give one of them", own_name, reference_name,
             own_[earlier.own].name, references_[earlier.reference].name);
      }
    }
    add(pair, "as --map states");
  }

  // Pairs those that are related to each other and to nothing else that is left.
  void pair_unique(Relation relation, std::string_view how) {
    for (const std::size_t reference : Indexes(result_.unpaired_references)) {
      const Indexes own = related(references_[reference], own_, result_.unpaired_own, relation);
      if (own.size() == 1 && references_for(own[0], relation).size() == 1) {
        add({own[0], reference}, how);
      }
    }
  }

  Pairing finish() {
    for (const std::size_t own : result_.unpaired_own) {
      const Indexes candidates = references_for(own, fitting_shape);
      if (candidates.empty()) continue;
      const TensorInfo& first = references_[candidates[0]];
      const Indexes rivals = related(first, own_, result_.unpaired_own, fitting_shape);
      fail(Code::ambiguous_pairing, {{"side", std::string(noun_)},
                                     {"own", listed(own_, rivals)},
                                     {"theirs", listed(references_, candidates)},
                                     {"example", own_[own].name + "=" + first.name}});
    }
    std::sort(result_.pairs.begin(), result_.pairs.end(),
              [](TensorPair a, TensorPair b) { return a.reference < b.reference; });
    return result_;
  }

 private:
  [[nodiscard]] Indexes references_for(std::size_t own, Relation relation) const {
    return related(own_[own], references_, result_.unpaired_references, relation);
  }

  void add(TensorPair pair, std::string_view how) {
    result_.pairs.push_back(pair);
    std::erase(result_.unpaired_own, pair.own);
    std::erase(result_.unpaired_references, pair.reference);
    const std::string& name = own_[pair.own].name;
    const std::string& reference = references_[pair.reference].name;
    if (name == reference) return;
    result_.steps.push_back(
        fmt::format("{} '{}' paired with the reference's '{}' {}", noun_, name, reference, how));
  }

  const Infos& own_;
  const Infos& references_;
  std::string_view noun_;
  Pairing result_;
};

}  // namespace

Pairing pair_tensors(const Infos& own, const Infos& references, const NameMap& map,
                     std::string_view noun) {
  Pairer pairer(own, references, noun);
  for (const auto& [own_name, reference_name] : map) pairer.pair_stated(own_name, reference_name);
  pairer.pair_unique(same_name, "by name");
  pairer.pair_unique(mangled_name, "by name, as converters change it");
  pairer.pair_unique(fitting_shape, "by shape");
  // Tells [1,4,10] from [1,10,4], which fit each other; that may leave others with one fit.
  pairer.pair_unique(same_shape, "by shape");
  pairer.pair_unique(fitting_shape, "by shape");
  pairer.pair_unique(any_two, "as the only one left");
  return pairer.finish();
}

}  // namespace nngauge
