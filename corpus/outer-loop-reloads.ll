; RUN: llc -mtriple=powerpc64le-unknown-linux-gnu -mcpu=pwr10 -o - %s
; The effect of D82709, as the licm generator wrote it. MachineLICM hoists the
; inner loop's constants, and the outer loop pays with reloads. To compare:
;   rafuzz check --variant licm-pressure --against stock THIS-FILE
target datalayout = "e-m:e-Fn32-i64:64-i128:128-n32:64-S128-v256:256:256-v512:512:512"
target triple = "powerpc64le-unknown-linux-gnu"

@0 = internal global i64 -8701325318130580779
@1 = internal global i64 -6836596125484163311
@2 = internal global i64 -7008331521299905704
@3 = internal global i64 -27849052203398105
@4 = internal global i64 -1648006641817475961
@5 = internal global i64 8310112342217013053
@6 = internal global i64 -7707133348424038468
@7 = internal global i64 612986079482916988
@8 = internal global i64 -7592151484959755026
@9 = internal global i64 -9023369884075593456
@10 = internal global i64 7693488499678801125
@11 = internal global i64 -7845150885466613145
@12 = internal global i64 -8657226054075746006
@13 = internal global i64 9112839599084458501
@14 = internal global i64 -7319033172550774831
@15 = internal global i64 -7658520512936613222
@16 = internal global i64 7514826138838772460
@17 = internal global i64 6475235179277680737
@18 = internal global i64 1703070087381657139
@19 = internal global i64 -348974977928978254
@20 = internal global i64 -4111632300999786351
@21 = internal global i64 8596419997357196272
@22 = internal global i64 -5460837475073120501
@23 = internal global i64 3
@24 = internal global i64 1

; Function Attrs: nounwind
define i64 @main() #0 {
entry:
  %0 = alloca i64, align 8
  %1 = load volatile i64, ptr @0, align 8
  %2 = load volatile i64, ptr @1, align 8
  %3 = load volatile i64, ptr @2, align 8
  %4 = load volatile i64, ptr @3, align 8
  %5 = load volatile i64, ptr @4, align 8
  %6 = load volatile i64, ptr @5, align 8
  %7 = load volatile i64, ptr @6, align 8
  %8 = load volatile i64, ptr @7, align 8
  %9 = load volatile i64, ptr @8, align 8
  %10 = load volatile i64, ptr @9, align 8
  %11 = load volatile i64, ptr @10, align 8
  %12 = load volatile i64, ptr @11, align 8
  %13 = load volatile i64, ptr @12, align 8
  %14 = load volatile i64, ptr @13, align 8
  %15 = load volatile i64, ptr @14, align 8
  %16 = load volatile i64, ptr @15, align 8
  %17 = load volatile i64, ptr @16, align 8
  %18 = load volatile i64, ptr @17, align 8
  %19 = load volatile i64, ptr @18, align 8
  %20 = load volatile i64, ptr @19, align 8
  %21 = load volatile i64, ptr @20, align 8
  %22 = load volatile i64, ptr @21, align 8
  %23 = load volatile i64, ptr @22, align 8
  %24 = load volatile i64, ptr @23, align 8
  br label %loop

loop:                                             ; preds = %exit, %entry
  %25 = phi i64 [ %24, %entry ], [ %113, %exit ]
  %26 = phi i64 [ %23, %entry ], [ %112, %exit ]
  %27 = lshr i64 %26, 7
  %28 = mul i64 %27, %3
  %29 = add i64 %26, %28
  %30 = lshr i64 %29, 7
  %31 = mul i64 %30, %6
  %32 = add i64 %29, %31
  store volatile i64 %11, ptr %0, align 8
  %33 = load volatile i64, ptr %0, align 8
  %34 = xor i64 %32, %33
  %35 = lshr i64 %34, 48
  %36 = call i64 @llvm.umin.i64(i64 %35, i64 %17)
  %37 = add i64 %34, %36
  %38 = lshr i64 %37, 48
  %39 = call i64 @llvm.umin.i64(i64 %38, i64 %21)
  %40 = add i64 %37, %39
  %41 = load volatile i64, ptr @24, align 8
  br label %loop1

loop1:                                            ; preds = %loop1, %loop
  %42 = phi i64 [ %41, %loop ], [ %66, %loop1 ]
  %43 = phi i64 [ %40, %loop ], [ %65, %loop1 ]
  store volatile i64 1787035648, ptr %0, align 8
  %44 = load volatile i64, ptr %0, align 8
  %45 = xor i64 %43, %44
  store volatile i64 4777, ptr %0, align 8
  %46 = load volatile i64, ptr %0, align 8
  %47 = xor i64 %45, %46
  %48 = lshr i64 %47, 48
  %49 = call i64 @llvm.umin.i64(i64 %48, i64 1556)
  %50 = add i64 %47, %49
  store volatile i64 5733, ptr %0, align 8
  %51 = load volatile i64, ptr %0, align 8
  %52 = xor i64 %50, %51
  %53 = lshr i64 %52, 7
  %54 = mul i64 %53, 9104
  %55 = add i64 %52, %54
  %56 = lshr i64 %55, 48
  %57 = call i64 @llvm.umin.i64(i64 %56, i64 11925)
  %58 = add i64 %55, %57
  %59 = lshr i64 %58, 48
  %60 = call i64 @llvm.umin.i64(i64 %59, i64 1194)
  %61 = add i64 %58, %60
  store volatile i64 12947, ptr %0, align 8
  %62 = load volatile i64, ptr %0, align 8
  %63 = xor i64 %61, %62
  store volatile i64 19312, ptr %0, align 8
  %64 = load volatile i64, ptr %0, align 8
  %65 = xor i64 %63, %64
  %66 = sub i64 %42, 1
  %67 = icmp ne i64 %66, 0
  br i1 %67, label %loop1, label %exit, !prof !0

exit:                                             ; preds = %loop1
  store volatile i64 %1, ptr %0, align 8
  %68 = load volatile i64, ptr %0, align 8
  %69 = xor i64 %65, %68
  %70 = lshr i64 %69, 48
  %71 = call i64 @llvm.umin.i64(i64 %70, i64 %2)
  %72 = add i64 %69, %71
  %73 = lshr i64 %72, 48
  %74 = call i64 @llvm.umin.i64(i64 %73, i64 %4)
  %75 = add i64 %72, %74
  %76 = lshr i64 %75, 7
  %77 = mul i64 %76, %5
  %78 = add i64 %75, %77
  %79 = lshr i64 %78, 48
  %80 = call i64 @llvm.umin.i64(i64 %79, i64 %7)
  %81 = add i64 %78, %80
  %82 = lshr i64 %81, 48
  %83 = call i64 @llvm.umin.i64(i64 %82, i64 %8)
  %84 = add i64 %81, %83
  %85 = lshr i64 %84, 7
  %86 = mul i64 %85, %9
  %87 = add i64 %84, %86
  store volatile i64 %10, ptr %0, align 8
  %88 = load volatile i64, ptr %0, align 8
  %89 = xor i64 %87, %88
  %90 = lshr i64 %89, 48
  %91 = call i64 @llvm.umin.i64(i64 %90, i64 %12)
  %92 = add i64 %89, %91
  store volatile i64 %13, ptr %0, align 8
  %93 = load volatile i64, ptr %0, align 8
  %94 = xor i64 %92, %93
  %95 = lshr i64 %94, 7
  %96 = mul i64 %95, %14
  %97 = add i64 %94, %96
  %98 = lshr i64 %97, 7
  %99 = mul i64 %98, %15
  %100 = add i64 %97, %99
  store volatile i64 %16, ptr %0, align 8
  %101 = load volatile i64, ptr %0, align 8
  %102 = xor i64 %100, %101
  %103 = lshr i64 %102, 48
  %104 = call i64 @llvm.umin.i64(i64 %103, i64 %18)
  %105 = add i64 %102, %104
  store volatile i64 %19, ptr %0, align 8
  %106 = load volatile i64, ptr %0, align 8
  %107 = xor i64 %105, %106
  %108 = lshr i64 %107, 48
  %109 = call i64 @llvm.umin.i64(i64 %108, i64 %20)
  %110 = add i64 %107, %109
  store volatile i64 %22, ptr %0, align 8
  %111 = load volatile i64, ptr %0, align 8
  %112 = xor i64 %110, %111
  %113 = sub i64 %25, 1
  %114 = icmp ne i64 %113, 0
  br i1 %114, label %loop, label %exit2, !prof !1

exit2:                                            ; preds = %exit
  ret i64 %112
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umin.i64(i64, i64) #1

attributes #0 = { nounwind }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{!"branch_weights", i32 1, i32 1}
!1 = !{!"branch_weights", i32 31, i32 1}
