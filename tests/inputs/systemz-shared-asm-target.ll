; RUN: llc -mtriple=s390x-unknown-linux-gnu -o - %s
; %15 is spilled after its callbr, on the way to another callbr's target.
source_filename = "input.ll"
target datalayout = "E-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"
target triple = "s390x-unknown-linux-gnu"

@memory = external global [128 x i64]

define fastcc i32 @main() #0 personality ptr @__gxx_personality_v0 {
  %1 = load i32, ptr getelementptr (i64, ptr @memory, i64 8), align 4
  %2 = load i32, ptr getelementptr (i64, ptr @memory, i64 56), align 4
  %3 = load i32, ptr getelementptr (i64, ptr @memory, i64 48), align 4
  %4 = load i32, ptr getelementptr (i64, ptr @memory, i64 8), align 4
  %5 = load i32, ptr getelementptr (i64, ptr @memory, i64 16), align 4
  %6 = load i32, ptr getelementptr (i64, ptr @memory, i64 56), align 4
  %7 = load i32, ptr getelementptr (i64, ptr @memory, i64 32), align 4
  %8 = call fastcc i16 @callee(i32 %1, i32 %2, i32 1, i16 -1, i32 1, i32 1)
  %9 = call fastcc i16 @callee.1(i32 479121021, i16 1, i32 1, i32 %3)
  %10 = icmp ult i32 %4, %1
  br i1 %10, label %16, label %11, !prof !0

11:
  %12 = call fastcc i16 @callee(i32 %5, i32 1, i32 %5, i16 1, i32 5, i32 %7)
  %13 = invoke fastcc i16 @callee.1(i32 %7, i16 1, i32 %7, i32 5)
          to label %14 unwind label %34

14:
  %15 = callbr i32 asm sideeffect "", "=&r,r,!i"(i32 -1511988650)
          to label %27 [label %14]

16:
  %17 = icmp sgt i32 %2, %7
  br i1 %17, label %24, label %19, !prof !1

18:
  br label %19

19:
  %20 = invoke fastcc i16 @callee(i32 1, i32 -1511988650, i32 %2, i16 1, i32 %5, i32 1)
          to label %21 unwind label %37

21:
  %22 = invoke fastcc i16 @callee(i32 1, i32 1, i32 1, i16 32074, i32 1, i32 1)
          to label %23 unwind label %39

23:
  br label %32

24:
  %25 = add i32 %5, -1591745028
  %26 = callbr i32 asm sideeffect "", "=r,0,!i"(i32 1)
          to label %28 [label %32]

27:
  br label %29

28:
  br label %29

29:
  %.034 = phi i32 [ %15, %27 ], [ %2, %37 ], [ %2, %28 ]
  br label %30

30:
  %.142 = phi i32 [ %1, %34 ], [ %.142, %41 ], [ 1, %29 ], [ 1, %39 ]
  %.135 = phi i32 [ %2, %34 ], [ %.135, %41 ], [ %.034, %29 ], [ %2, %39 ]
  %31 = invoke fastcc i16 @callee.1(i32 %.142, i16 1, i32 5, i32 %.142)
          to label %32 unwind label %41

32:
  %.236 = phi i32 [ %.135, %30 ], [ %2, %23 ], [ %2, %24 ]
  %.333 = phi i32 [ 1, %30 ], [ %6, %23 ], [ %6, %24 ]
  %.210 = phi i32 [ 1, %30 ], [ 5, %23 ], [ %25, %24 ]
  %.5 = phi i32 [ 1, %30 ], [ 1, %23 ], [ %7, %24 ]
  %33 = call fastcc i16 @callee.1(i32 %.5, i16 1, i32 %5, i32 %.333)
  store volatile i32 %.236, ptr getelementptr (i64, ptr @memory, i64 32), align 4
  store volatile i32 %3, ptr @memory, align 4
  store volatile i32 %4, ptr getelementptr (i64, ptr @memory, i64 24), align 4
  store volatile i32 %.210, ptr @memory, align 4
  ret i32 -1511988650

34:
  %35 = landingpad { ptr, i32 }
          cleanup
  %36 = callbr i32 asm sideeffect "", "=r,r,!i"(i32 7)
          to label %18 [label %30]

37:
  %38 = landingpad { ptr, i32 }
          cleanup
  br label %29

39:
  %40 = landingpad { ptr, i32 }
          cleanup
  br label %30

41:
  %42 = landingpad { ptr, i32 }
          cleanup
  br label %30
}

declare fastcc i16 @callee(i32, i32, i32, i16, i32, i32) #0

declare fastcc i16 @callee.1(i32, i16, i32, i32) #0

declare i32 @__gxx_personality_v0() #0

attributes #0 = { "target-cpu"="z14" }

!0 = !{!"branch_weights", i32 48, i32 16}
!1 = !{!"branch_weights", i32 60, i32 4}
