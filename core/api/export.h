#pragma once

#include "api/common/objects.h"

namespace tlview::api {

struct ExpressionStep {
  TL_OBJECT(ExpressionStep);
  TL_FIELD(uint32_t, depth);
  TL_FIELD(Text, result);
  TL_FIELD(TextOrNull, method, "Null for a symbol that stands for a tensor's data.");
  TL_FIELD(Texts, arguments);
  TL_FIELD(Place, place);
  TL_FIELD(Omitted<Frames>, user_stack, "This and `stack` are there where `item` was given.");
  TL_FIELD(Omitted<Frames>, stack);
};

struct ExportIssue {
  TL_OBJECT(ExportIssue, "Something that keeps an exported program from suiting every input.");
  TL_FIELD(Text, id);
  TL_FIELD(Text, type, "Such as `Data Dependent Error` or `Missing Fake Kernel`.");
  TL_FIELD(Severity, severity);
  TL_FIELD(std::optional<Text>, expression, "Either this or `op` is null.");
  TL_FIELD(std::optional<Text>, op);
  TL_FIELD(TextOrNull, assumed);
  TL_FIELD(TextOrNull, mismatch);
  TL_FIELD(Text, reason);
  TL_FIELD(Text, next_step);
  TL_FIELD(uint64_t, count);
  TL_FIELD(Place, place);
  TL_FIELD(Omitted<std::vector<Binding>>, locals,
           "A `brief` answer has none of the fields from here on.");
  TL_FIELD(Omitted<std::vector<Binding>>, symbols);
  TL_FIELD(Omitted<uint64_t>, tree_size);
  TL_FIELD(Omitted<std::vector<ExpressionStep>>, tree, "In pre-order: the first 500.");
  TL_FIELD(Omitted<Frames>, user_stack);
  TL_FIELD(Omitted<Frames>, stack);
};

struct ExportRequest {
  TL_OBJECT(ExportRequest, "Lists the issues of a torch.export run, worst first.");
  TL_OPTIONAL(bool, brief);
  TL_OPTIONAL(Text, item, "Narrows it to the issue with this `id`.");
  TL_INLINE(Paging, paging);
};

struct Export {
  TL_OBJECT(Export);
  TL_FIELD(Text, verdict);
  TL_FIELD(std::vector<ExportIssue>, issues);
  TL_FIELD(Texts, programs, "The artifacts that hold what was exported.");
  TL_FIELD(Texts, notes);
  TL_FIELD(Omitted<Page>, page);
};

Result<Export> answer(const ExportRequest& request, const Context& context);

}  // namespace tlview::api
