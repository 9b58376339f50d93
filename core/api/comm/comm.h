#pragma once

#include "analysis/comm/layout.h"
#include "analysis/comm/tree_views.h"
#include "api/common/objects.h"

// About CommDebugMode dumps. Each answer is of the first dump that the scope selects.
namespace tlview::api {

// How often each collective ran, by PyTorch's name for it.
using CollectiveCounts = Keyed<uint64_t>;

struct PassCounts {
  TL_OBJECT(PassCounts, "How often each collective ran, by PyTorch's name for it.");
  TL_FIELD(CollectiveCounts, forward);
  TL_FIELD(CollectiveCounts, backward);
  TL_FIELD(std::optional<CollectiveCounts>, checkpointing,
           "Those of `backward` that recompute. Null below noise level 2.");
  TL_FIELD(uint64_t, total);
};

struct LayerFold {
  TL_OBJECT(LayerFold, "Identical layers.");
  TL_FIELD(Text, title);
  TL_FIELD(Text, first);
  TL_FIELD(uint64_t, count);
};

struct Module {
  TL_OBJECT(Module, "Its counts include its descendants'.");
  TL_FIELD(Text, fqn);
  TL_INLINE(PassCounts, all);
  TL_FIELD(PassCounts, own);
  TL_FIELD(Text, name, "Without its parent's.");
  TL_FIELD(TextOrNull, type);
  TL_FIELD(std::optional<Text>, parent);
  TL_FIELD(uint32_t, depth);
  TL_FIELD(std::optional<LayerFold>, fold);
  TL_FIELD(TextOrNull, odd, "How it differs from the layers beside it.");
};

struct OutlineRow {
  TL_OBJECT(OutlineRow);
  TL_INLINE(Module, module);
  TL_FIELD(bool, is_folded, "It stands for all of its fold, with the counts of one.");
  TL_FIELD(bool, has_children);
  TL_FIELD(bool, is_open);
};

struct OutlineChoice {
  TL_OBJECT(OutlineChoice, "Which rows of the tree of modules to show.");
  TL_OPTIONAL(Text, filter, "Words that a module's name or type must all contain.");
  TL_OPTIONAL(Text, collective);
  TL_OPTIONAL(Texts, toggled, "Modules that are not open or closed as they are at first.");
  TL_OPTIONAL(Texts, unfolded, "The `first` of each fold that is shown layer by layer.");
  TL_OPTIONAL(bool, all_open);
  TL_OPTIONAL(bool, all_unfolded);
  TL_OPTIONAL(Text, reveal, "A module to give a row, by changing those two lists.");
};

struct CommOutlineRequest {
  TL_OBJECT(CommOutlineRequest, "Gives the rows of the tree of modules.");
  TL_INLINE(OutlineChoice, choice);
  TL_INLINE(Paging, paging);
};

struct CommOutline {
  TL_OBJECT(CommOutline);
  TL_FIELD(std::optional<uint64_t>, position, "Of the module to reveal.");
  TL_FIELD(Texts, toggled);
  TL_FIELD(Texts, unfolded);
  TL_FIELD(std::vector<OutlineRow>, rows);
  TL_FIELD(Page, page);
};

struct DumpColumn {
  TL_OBJECT(DumpColumn, "Dumps that agree.");
  TL_FIELD(Texts, labels);
  TL_FIELD(PassCounts, passes);
};

struct Parameter {
  TL_OBJECT(Parameter);
  TL_FIELD(Text, name);
  TL_FIELD(Text, placements);
};

struct DumpCell {
  TL_OBJECT(DumpCell);
  TL_FIELD(Text, fqn);
  TL_FIELD(PassCounts, own);
  TL_FIELD(std::vector<Parameter>, parameters);
};

struct DumpDifference {
  TL_OBJECT(DumpDifference);
  TL_FIELD(Text, fqn, "A pattern, if it stands for several modules. The cells are of the first.");
  TL_FIELD(uint64_t, modules);
  TL_FIELD(bool, in_collectives);
  TL_FIELD(bool, in_placements);
  TL_FIELD(std::vector<std::optional<DumpCell>>, cells,
           "For each column. Null where the module was not called.");
};

struct CommDifferencesRequest {
  TL_OBJECT(CommDifferencesRequest, "Compares the dumps.");
  TL_OPTIONAL(bool, folded, "Gives one row to layers that differ alike.");
  TL_INLINE(Paging, paging);
};

struct DumpComparison {
  TL_OBJECT(DumpComparison);
  TL_FIELD(std::vector<DumpColumn>, columns, "The largest first.");
  TL_FIELD(uint64_t, total, "Of rows. `modules` counts those that they stand for.");
  TL_FIELD(uint64_t, modules);
  TL_FIELD(std::vector<DumpDifference>, differences);
  TL_FIELD(Omitted<Page>, page);
};

struct CollectiveSource {
  TL_OBJECT(CollectiveSource, "Modules whose names differ only in numbers, and their own counts.");
  TL_FIELD(Text, pattern);
  TL_FIELD(Text, fqn, "The first of them.");
  TL_FIELD(uint64_t, modules);
  TL_INLINE(PassCounts, counts);
};

struct ListedDump {
  TL_OBJECT(ListedDump);
  TL_FIELD(Text, label);
  TL_FIELD(std::optional<uint32_t>, rank);
  TL_FIELD(Text, file);
  TL_FIELD(int, noise_level);
  TL_FIELD(uint64_t, modules);
  TL_FIELD(CollectiveCounts, collectives);
  TL_FIELD(PassCounts, passes);
};

struct CommRequest {
  TL_OBJECT(CommRequest, "Sums up a dump. A page is of `outline` if asked for, else of `modules`.");
  TL_OPTIONAL(bool, brief, "Leaves out `modules`.");
  TL_OPTIONAL(bool, with_comparison, "Adds `comparison`, if there are several dumps.");
  TL_FIELD(Omitted<OutlineChoice>, outline, "Its collective may be named by its last part.");
  TL_INLINE(Paging, paging);
};

struct Comm {
  TL_OBJECT(Comm);
  TL_FIELD(Text, verdict);
  TL_FIELD(CollectiveCounts, collectives);
  TL_FIELD(PassCounts, passes);
  TL_FIELD(int, noise_level);
  TL_FIELD(std::vector<CollectiveSource>, sources, "The 50 that cause most.");
  TL_FIELD(std::vector<ListedDump>, dumps);
  TL_FIELD(Texts, notes);
  TL_FIELD(Omitted<std::vector<Module>>, modules);
  TL_FIELD(Omitted<DumpComparison>, comparison);
  TL_FIELD(Omitted<std::vector<OutlineRow>>, outline);
  TL_FIELD(Omitted<Page>, page);
};

struct CommIcicleRequest {
  TL_OBJECT(CommIcicleRequest, "Gives the modules as bars, as wide as their collectives.");
  TL_OPTIONAL(Text, root);
  TL_FIELD(Omitted<ModulePass>, pass);
  TL_OPTIONAL(Text, collective);
};

struct Icicle {
  TL_OBJECT(Icicle);
  TL_FIELD(std::vector<IcicleCell>, cells);
};

struct Operand {
  TL_OBJECT(Operand);
  TL_FIELD(Text, shape);
  TL_FIELD(std::vector<uint64_t>, sizes);
  TL_FIELD(Text, placements);
};

struct Operation {
  TL_OBJECT(Operation);
  TL_FIELD(Text, name);
  TL_FIELD(std::vector<Operand>, operands);
  TL_FIELD(TextOrNull, mesh);
};

struct CollectiveCause {
  TL_OBJECT(CollectiveCause, "Why a collective ran. A dump does not say, so it is inferred.");
  TL_FIELD(Text, collective);
  TL_FIELD(std::optional<Operation>, operation);
  TL_FIELD(TextOrNull, from);
  TL_FIELD(TextOrNull, to);
  TL_FIELD(Text, message);
  TL_FIELD(bool, inferred);
};

struct CountedCause {
  TL_OBJECT(CountedCause);
  TL_INLINE(CollectiveCause, cause);
  TL_FIELD(ModulePass, pass);
  TL_FIELD(uint64_t, count);
};

struct ListedOperation {
  TL_OBJECT(ListedOperation);
  TL_INLINE(Operation, operation);
  TL_FIELD(uint64_t, position);
  TL_FIELD(std::optional<CollectiveCause>, cause, "For a collective.");
};

struct CommOperationsRequest {
  TL_OBJECT(CommOperationsRequest, "Lists a module's own operations in one pass.");
  TL_FIELD(Text, fqn);
  TL_FIELD(ModulePass, pass);
  TL_FIELD(Omitted<uint32_t>, noise_level,
           "Lists those of this level, by default 3, and the collectives.");
  TL_OPTIONAL(Text, collective);
  TL_INLINE(Paging, paging);
};

struct Operations {
  TL_OBJECT(Operations);
  TL_FIELD(std::vector<ListedOperation>, operations);
  TL_FIELD(Page, page);
};

struct ModuleParameter {
  TL_OBJECT(ModuleParameter);
  TL_INLINE(Parameter, parameter);
  TL_FIELD(TextOrNull, mesh, "A dump lacks it. This is one that the module's operations use.");
};

struct CommModuleRequest {
  TL_OBJECT(CommModuleRequest, "Describes one module.");
  TL_FIELD(Text, fqn);
  TL_FIELD(Omitted<uint32_t>, noise_level, "Adds the `operations` of this level, by pass.");
};

struct ModuleDetail {
  TL_OBJECT(ModuleDetail);
  TL_INLINE(Module, module);
  TL_FIELD(Text, file);
  TL_FIELD(uint32_t, line);
  TL_FIELD(std::vector<ModuleParameter>, parameters);
  TL_FIELD(std::vector<CountedCause>, causes);
  TL_FIELD(Omitted<Keyed<std::vector<ListedOperation>>>, operations);
};

struct MeshDimension {
  TL_OBJECT(MeshDimension, "One of unknown size is drawn two wide.");
  TL_FIELD(TextOrNull, name);
  TL_FIELD(std::optional<uint64_t>, size);
};

struct CommLayoutRequest {
  TL_OBJECT(CommLayoutRequest, "Tells which piece of a tensor each device holds.");
  TL_FIELD(Text, placements);
  TL_OPTIONAL(Text, mesh);
  TL_OPTIONAL(Text, shape);
};

struct Layout {
  TL_OBJECT(Layout);
  TL_FIELD(std::vector<MeshDimension>, mesh);
  TL_FIELD(TextOrNull, device);
  TL_FIELD(Texts, sentences);
  TL_FIELD(bool, is_partial);
  TL_FIELD(std::vector<MeshDevice>, devices,
           "In row-major order. Of a large mesh, only the first few.");
};

struct CommCsvRequest {
  TL_OBJECT(CommCsvRequest, "Gives a row of CSV for each module, pass and collective.");
};

Result<Comm> answer(const CommRequest& request, const Context& context);
Result<CommOutline> answer(const CommOutlineRequest& request, const Context& context);
Result<Icicle> answer(const CommIcicleRequest& request, const Context& context);
Result<ModuleDetail> answer(const CommModuleRequest& request, const Context& context);
Result<Operations> answer(const CommOperationsRequest& request, const Context& context);
Result<Layout> answer(const CommLayoutRequest& request, const Context& context);
Result<DumpComparison> answer(const CommDifferencesRequest& request, const Context& context);
Result<std::string> answer(const CommCsvRequest& request, const Context& context);

}  // namespace tlview::api
