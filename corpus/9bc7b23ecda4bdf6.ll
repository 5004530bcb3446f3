; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mcpu=x86-64-v3 -stress-regalloc=6 -o - %s
; ModuleID = 'input.ll'
source_filename = "input.ll"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@data = internal global [16 x i64] [i64 -131060808861537351, i64 -7797704446812703897, i64 4310261555116784781, i64 -4086079762450169576, i64 -3733140743669104257, i64 -5648000748944244310, i64 -4565077204970365117, i64 -3011535131584933423, i64 3564193745141131610, i64 -5237596107664565980, i64 -7596155966329363007, i64 1612252250513470488, i64 2072712949979759461, i64 -8977669167656762348, i64 -1760191532750636059, i64 8968521085458058764], align 8

declare i64 @rafuzz_mix(i64, i64)

; Function Attrs: nounwind
define i64 @main() #0 {
  %1 = load i64, ptr getelementptr (i64, ptr @data, i64 11), align 8
  %2 = trunc i64 %1 to i8
  %3 = load <16 x i16>, ptr getelementptr (i64, ptr @data, i64 6), align 8
  %4 = load i64, ptr getelementptr (i64, ptr @data, i64 12), align 8
  %5 = load i64, ptr getelementptr (i64, ptr @data, i64 6), align 8
  %6 = trunc i64 %5 to i16
  %7 = load i64, ptr getelementptr (i64, ptr @data, i64 10), align 8
  %8 = load <16 x i16>, ptr getelementptr (i64, ptr @data, i64 4), align 8
  %9 = zext i16 %6 to i64
  %10 = bitcast <16 x i16> %8 to <4 x i64>
  %11 = call i64 @llvm.vector.reduce.add.v4i64(<4 x i64> %10)
  %12 = call i64 @rafuzz_mix(i64 %9, i64 %11)
  %13 = trunc i64 %12 to i16
  %.splatinsert = insertelement <16 x i16> poison, i16 %13, i64 0
  %.splat = shufflevector <16 x i16> %.splatinsert, <16 x i16> poison, <16 x i32> zeroinitializer
  %14 = or <16 x i16> %3, %.splat
  %15 = trunc i16 %6 to i8
  %16 = mul i8 %2, %15
  %17 = xor <16 x i16> splat (i16 -19629), splat (i16 3)
  %18 = mul <16 x i16> %8, splat (i16 7)
  %19 = and <16 x i16> %14, %14
  %20 = call i64 asm "addq $2, $0", "=r,0,r,~{flags}"(i64 %7, i64 %7)
  %21 = add i64 %7, %20
  %22 = sub <16 x i16> %18, %17
  %23 = bitcast <16 x i16> %22 to <4 x i64>
  %24 = call i64 @llvm.vector.reduce.add.v4i64(<4 x i64> %23)
  %25 = call i64 @rafuzz_mix(i64 %21, i64 %24)
  %26 = sub i64 %21, %25
  %27 = or <16 x i16> %22, %17
  %28 = icmp ult i64 %4, %4
  br i1 %28, label %31, label %29, !prof !0

29:                                               ; preds = %0
  %30 = icmp ult i64 %26, %26
  br i1 %30, label %31, label %35, !prof !0

31:                                               ; preds = %29, %0
  %32 = mul i64 %26, %4
  br label %33

33:                                               ; preds = %31
  %34 = add i64 %4, %4
  br label %42

35:                                               ; preds = %29
  %36 = shufflevector <16 x i16> %27, <16 x i16> %19, <16 x i32> <i32 26, i32 5, i32 26, i32 4, i32 0, i32 23, i32 15, i32 28, i32 24, i32 12, i32 16, i32 20, i32 25, i32 5, i32 24, i32 12>
  %37 = sub <16 x i16> %17, zeroinitializer
  %38 = sub <16 x i16> %37, %19
  %39 = mul <16 x i16> %19, %19
  br label %40

40:                                               ; preds = %35
  %41 = icmp ult i64 %4, %4
  br i1 %41, label %42, label %58, !prof !0

42:                                               ; preds = %40, %33
  %.020 = phi <16 x i16> [ %27, %33 ], [ %36, %40 ]
  %.016 = phi i64 [ %32, %33 ], [ %26, %40 ]
  %.012 = phi <16 x i16> [ %17, %33 ], [ %38, %40 ]
  %.08 = phi i64 [ %34, %33 ], [ %4, %40 ]
  %.05 = phi <16 x i16> [ %19, %33 ], [ %39, %40 ]
  %43 = bitcast <16 x i16> %.05 to <4 x i64>
  %44 = call i64 @llvm.vector.reduce.add.v4i64(<4 x i64> %43)
  %45 = or i64 %44, 1
  %46 = udiv i64 %.016, %45
  %47 = call i64 asm sideeffect "mulq $2", "={ax},0,r,~{rdx},~{flags}"(i64 %.08, i64 %.08)
  %48 = sub i64 %46, %47
  %49 = trunc i64 %48 to i8
  %50 = and i8 %16, %49
  %51 = shufflevector <16 x i16> %.05, <16 x i16> %.05, <16 x i32> <i32 22, i32 13, i32 9, i32 29, i32 6, i32 1, i32 30, i32 31, i32 1, i32 30, i32 24, i32 23, i32 24, i32 20, i32 8, i32 14>
  %52 = icmp sgt i64 %48, %.08
  br i1 %52, label %68, label %53, !prof !1

53:                                               ; preds = %42
  %54 = and <16 x i16> %.020, splat (i16 15)
  %55 = shl <16 x i16> %51, %54
  %56 = xor <16 x i16> %55, %.020
  %57 = sub <16 x i16> %.012, %.012
  br label %58

58:                                               ; preds = %53, %40
  %.121 = phi <16 x i16> [ %.020, %53 ], [ %36, %40 ]
  %.117 = phi i64 [ %48, %53 ], [ %26, %40 ]
  %.113 = phi <16 x i16> [ %57, %53 ], [ %38, %40 ]
  %.19 = phi i64 [ %.08, %53 ], [ %4, %40 ]
  %.16 = phi <16 x i16> [ %56, %53 ], [ %39, %40 ]
  %.0 = phi i8 [ %50, %53 ], [ %16, %40 ]
  %59 = sext i8 %.0 to i64
  %60 = call i64 @rafuzz_mix(i64 %.19, i64 %59)
  %61 = trunc i64 %60 to i16
  %.splatinsert1 = insertelement <16 x i16> poison, i16 %61, i64 0
  %.splat2 = shufflevector <16 x i16> %.splatinsert1, <16 x i16> poison, <16 x i32> zeroinitializer
  %62 = shufflevector <16 x i16> %.121, <16 x i16> %.splat2, <16 x i32> <i32 8, i32 28, i32 14, i32 18, i32 13, i32 6, i32 29, i32 10, i32 0, i32 4, i32 1, i32 24, i32 13, i32 19, i32 29, i32 1>
  %63 = and <16 x i16> %.113, %62
  %64 = xor <16 x i16> %62, %62
  %65 = bitcast <16 x i16> %64 to <4 x i64>
  %66 = call i64 @llvm.vector.reduce.add.v4i64(<4 x i64> %65)
  %67 = icmp sgt i64 %66, %.19
  br i1 %67, label %68, label %76, !prof !2

68:                                               ; preds = %58, %42
  %.222 = phi <16 x i16> [ %.020, %42 ], [ %64, %58 ]
  %.218 = phi i64 [ %48, %42 ], [ %.117, %58 ]
  %.214 = phi <16 x i16> [ %.012, %42 ], [ %63, %58 ]
  %.210 = phi i64 [ %.08, %42 ], [ %.19, %58 ]
  %.27 = phi <16 x i16> [ %51, %42 ], [ %.16, %58 ]
  %.1 = phi i8 [ %50, %42 ], [ %.0, %58 ]
  %69 = xor <16 x i16> %.222, %.27
  store i64 %.218, ptr getelementptr (i64, ptr @data, i64 6), align 8
  %70 = and <16 x i16> %.214, splat (i16 15)
  %71 = ashr <16 x i16> %.27, %70
  %72 = xor <16 x i16> %71, %.214
  br label %73

73:                                               ; preds = %68
  %74 = icmp ult i8 %.1, %.1
  %75 = select i1 %74, i8 %.1, i8 %.1
  br label %76

76:                                               ; preds = %73, %58
  %.323 = phi <16 x i16> [ %69, %73 ], [ %64, %58 ]
  %.319 = phi i64 [ %.218, %73 ], [ %.117, %58 ]
  %.315 = phi <16 x i16> [ %.214, %73 ], [ %63, %58 ]
  %.311 = phi i64 [ %.210, %73 ], [ %.19, %58 ]
  %.3 = phi <16 x i16> [ %72, %73 ], [ %.16, %58 ]
  %.2 = phi i8 [ %75, %73 ], [ %.0, %58 ]
  %77 = xor i16 %6, %6
  %78 = call i64 @rafuzz_mix(i64 %.311, i64 %.311)
  %79 = trunc i64 %78 to i16
  %.splatinsert3 = insertelement <16 x i16> poison, i16 %79, i64 0
  %.splat4 = shufflevector <16 x i16> %.splatinsert3, <16 x i16> poison, <16 x i32> zeroinitializer
  %80 = add <16 x i16> %.315, %.splat4
  %81 = ashr i64 %.311, 6
  %82 = xor i64 %81, 6
  %83 = zext i8 %.2 to i64
  %84 = add i64 0, %83
  %85 = mul i64 %84, 3
  %86 = bitcast <16 x i16> %.3 to <4 x i64>
  %87 = call i64 @llvm.vector.reduce.add.v4i64(<4 x i64> %86)
  %88 = add i64 %85, %87
  %89 = mul i64 %88, 3
  %90 = add i64 %89, %82
  %91 = mul i64 %90, 3
  %92 = bitcast <16 x i16> %80 to <4 x i64>
  %93 = call i64 @llvm.vector.reduce.add.v4i64(<4 x i64> %92)
  %94 = add i64 %91, %93
  %95 = mul i64 %94, 3
  %96 = zext i16 %77 to i64
  %97 = add i64 %95, %96
  %98 = mul i64 %97, 3
  %99 = add i64 %98, %.319
  %100 = mul i64 %99, 3
  %101 = bitcast <16 x i16> %.323 to <4 x i64>
  %102 = call i64 @llvm.vector.reduce.add.v4i64(<4 x i64> %101)
  %103 = add i64 %100, %102
  ret i64 %103
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.vector.reduce.add.v4i64(<4 x i64>) #1

attributes #0 = { nounwind }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{!"branch_weights", i32 63, i32 1}
!1 = !{!"branch_weights", i32 48, i32 16}
!2 = !{!"branch_weights", i32 32, i32 32}
