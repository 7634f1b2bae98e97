// Shorthands for a struct's Fields (see common/codec/codec.h), for members that are written under
// their own names.
#pragma once

// Defines Fields with these members, in this order.
#define LE_FIELDS(...) \
  static void Fields(auto& self, auto& field) { LE_VISIT(__VA_ARGS__); }

// Visits these members, within a Fields that does more. It takes up to 64.
#define LE_VISIT(...) LE_RESCAN(LE_VISIT_FIRST(__VA_ARGS__))

// A macro cannot call itself. So each member leaves the next call unfinished, and a rescan makes
// it.
#define LE_VISIT_FIRST(member, ...) \
  field(#member, self.member) __VA_OPT__(; LE_VISIT_NEXT LE_CALL(__VA_ARGS__))
#define LE_VISIT_NEXT() LE_VISIT_FIRST
#define LE_CALL(...) ()(__VA_ARGS__)
#define LE_RESCAN(...) LE_RESCAN_16(LE_RESCAN_16(LE_RESCAN_16(LE_RESCAN_16(__VA_ARGS__))))
#define LE_RESCAN_16(...) LE_RESCAN_4(LE_RESCAN_4(LE_RESCAN_4(LE_RESCAN_4(__VA_ARGS__))))
#define LE_RESCAN_4(...) LE_RESCAN_1(LE_RESCAN_1(LE_RESCAN_1(LE_RESCAN_1(__VA_ARGS__))))
#define LE_RESCAN_1(...) __VA_ARGS__
