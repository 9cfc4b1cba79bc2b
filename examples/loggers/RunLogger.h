// Unreal: add this component to the player's pawn. It writes a file for each run under Saved/runs.
// Call Finish() when the level is won.
#pragma once

// clang-format off
#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "HAL/FileManager.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "RunLogger.generated.h"

UCLASS(meta = (BlueprintSpawnableComponent))
class URunLogger : public UActorComponent
{
    GENERATED_BODY()

public:
    // As the level's file is called.
    UPROPERTY(EditAnywhere, Category = "Run Logger")
    FString Level = TEXT("level");

    URunLogger()
    {
        PrimaryComponentTick.bCanEverTick = true;
        PrimaryComponentTick.TickInterval = 0.25f;
    }

    virtual void BeginPlay() override
    {
        Super::BeginPlay();
        Path = FPaths::ProjectSavedDir() / TEXT("runs") / (FGuid::NewGuid().ToString() + TEXT(".csv"));
        Start = GetWorld()->GetTimeSeconds();
        Append(TEXT("level,t,x,y,z,finished\n"));
        Sample(false);
    }

    virtual void TickComponent(float Seconds, ELevelTick Type, FActorComponentTickFunction *Function) override
    {
        Super::TickComponent(Seconds, Type, Function);
        Sample(false);
    }

    UFUNCTION(BlueprintCallable, Category = "Run Logger")
    void Finish()
    {
        Sample(true);
        Path.Empty();
    }

private:
    FString Path;
    double Start = 0;

    // The world's clock stops while the game is paused.
    void Sample(bool bFinished)
    {
        const FVector At = GetOwner()->GetActorLocation();
        Append(FString::Printf(TEXT("%s,%.3f,%.1f,%.1f,%.1f,%d\n"), *Level, GetWorld()->GetTimeSeconds() - Start,
                               At.X, At.Y, At.Z, bFinished ? 1 : 0));
    }

    // A row at a time, so that a crash loses none.
    void Append(const FString &Row)
    {
        if (!Path.IsEmpty())
            FFileHelper::SaveStringToFile(Row, *Path, FFileHelper::EEncodingOptions::ForceUTF8WithoutBOM,
                                          &IFileManager::Get(), FILEWRITE_Append);
    }
};
