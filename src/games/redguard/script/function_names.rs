//! The functions of the shipped SOUP386.DEF.

/// Every function in the order of its id, from 1, with its parameter count after a slash.
pub const FUNCTIONS: &str = "\
    sRotate/4 sRotateByAxis/3 sRotateToAxis/3 sMove/4 sMoveByAxis/3 sMoveAlongAxis/3 HeaderHook
    swordAI projectileAI chargeWeapon/1 PlayerMain PrintParms/8 LogParms/8 PrintStringParm/1
    PrintSingleParm/1 SpacePressed WaitOnTasks updatePlayerViewAttrib cameraController
    showObjRot/8 showObj/3 showObjLoc/3 showObjPan/4 showObjPanLoc/4 lookObj/1 showPlayer
    showPlayerPan/1 lookCyrus/1 showCyrus/3 showCyrusLoc/3 showCyrusPan/4 showCyrusPanLoc/4
    PlayAnimation/2 lockoutPlayer/1 menuNew menuProc menuAddItem/3 menuSelection RTX/1 rtxAnim/4
    RTXpAnim/4 RTXp/1 Rotate/4 RotateByAxis/3 RotateToAxis/3 WalkForward/1 WalkBackward/1
    MoveForward/1 MoveBackward/1 MoveLeft/1 MoveRight/1 Move/4 MoveByAxis/3 MoveAlongAxis/3
    MoveObjectAxis/3 MoveToLocation/2 WanderToLocation/2 MoveToMarker/2 SetObjectLocation/4 Wait/1
    DistanceFromStart/1 Light/2 LightRadius/1 LightIntensity/1 LightOff LightOffset/3
    LightFlicker/2 FlickerLight/1 LightFlickerOff LightSize/2 LightSizeOff FxPhase/7
    FxFlickerOnOff/1 FxFlickerDim/1 FxLightSize/2 Flat/1 FlatSetTexture/2 FlatOff FlatOffset/3
    FlatLikeStatic/1 FlatAnimate/3 FlatStop SetAttribute/2 GetAttribute/1 SetGlobalFlag/1
    TestGlobalFlag/1 ResetGlobalFlag/1 FacePlayer/1 FacePlayerInertia/1 FaceAngle/1 FacePos/2
    FaceObject/1 Sound/3 FlatSound/3 AmbientSound/3 AmbientRtx/3 Jump WaitNonMulti WaitOnDialog
    HideMe ShowMe Rnd/1 QuickRnd/1 MyId FaceLocation/2 DistanceFromLocation/1 LoadWorld/3
    SetAiType/1 SetAiMode/1 MyAiType MyAiMode GotoLocation/1 Guard/3 Animal/2 TrueFunction
    TurnToPos/2 AtPos/3 TurnToAngle/1 MovePos/3 SetStartPosition/3 GetMyAttr/1 SetMyAttr/2
    GetFramePassed SpeedScale/1 InKey/1 PressKey/1 ACTIVATE/1 TorchActivate/1 Deactivate
    ReleaseAnimation HoldAnimation PauseAnimation/1 SetAction/1 ResetAction/1 ResetAllAction
    PushAnimation/2 PushControlAnimation/2 WaitAnimFrame/2 WaitPlayerAnimFrame/2 KillMyTasks
    ObjectLineUp/3 ObjectParallelLineUp/3 ObjectPickupLineUp/3 LineUp/3 WaitLineUp/1 MoveAboveMe/4
    KillMe EndSound/1 EndMySounds EndMySound/1 StopAllSounds ViewGXA/3 AnimateGXA/4 PlayerOffset/3
    PlayerOffsettask/3 Offset/3 UnOffset BounceObject/3 OffsetLocation/4 DistanceToLocation/1
    ShowBitmap/2 UnShowBitmap/1 ReplenishHealth InRectangle/4 InCircle/3 ScriptParticles/8
    LightTorch UnlightTorch LoadStatic/1 UnLoadStatic PointAt beginCombat endCombat isFighting
    isDead adjustHealth/2 setHealth/1 health adjustStrength/1 setStrength/1 strength adjustArmor/1
    setArmor/1 armor shoot/7 shootPlayer/4 resurrect EnableObject DisableObject EnableTasks
    DisableTasks EnableScript DisableScript EnableHook DisableHook EnableCombat DisableCombat
    SetRotation/3 SetPosition/3 ResetRotation/3 ResetPosition/3 ReloadRotation ReloadPosition
    SetLocation/1 AttachMe/1 DetachMe DetachSlaves KillSlaves HideSlaves ShowSlaves EnableSlaves
    DisableSlaves IsSlave IsMaster FixSlaveAngle/2 PlayerMoved PlayerTurned PlayerTurnedDirection
    PlayerMovementSpeed GetMovementSpeed PlayerHealth PlayerStatus PlayerCollide PlayerStand
    PlayerArmed PlayerHanging PlayerInSight PlayerDistance AcuratePlayerDistance PlayerFacing/2
    PlayerArcTan PlayerArc/2 PlayerLooking/1 PlayerTilt/3 PlayerTiltRevx/3 PlayerSnap/3
    PlayerLineUp/3 PlayerParallelLineUp/3 PlayerPickupLineUp/3 MovePlayerAboveMe/4 PushPlayer/1
    PopPlayer PlayerFaceObj PlayerOnScape PlayerCollideStatic WonGame MainloopExit/1
    PlayerFaceTalk/1 PlayerForceTalk/1 CollidePlayerWeapon/4 ZapPlayer/1 ZapPlayerNoKill/1
    ZapObject/1 ZapObjectNoKill/1 SendMessage/1 ReceiveMessage IsMessageWaiting GetMessageSender
    GetMessageSenderId ReplySender/1 DeleteMessage SendBroadcast/1 ReceiveBroadcast
    DeleteBroadcast IsBroadcastWaiting GetBroadcastSender GetBroadcastSenderId
    ReplyBroadcastSender/1 ResetGroupSync ResetUserSync SyncWithGroup/1 SyncWithUser/1
    ChangeGroup/1 ChangeUser/1 PipeMyGroup PipeGroup/1 PipeUser/1 PipeMasters PipeSlaves
    PipeAroundMe/1 PipeAroundPos/4 PipeHidden MoveNodeMarker/2 MoveNodeLocation/2
    MoveNodePosition/4 AtNodeMarker/2 AtNodeLocation/2 AtNodePosition/4 Wander/2 DisableNodeMaps
    EnableNodeMaps MoveMarker/2 MoveLocation/2 MovePosition/4 DrawSword SheathSword
    CheckPlayerWeapon DisplayHandModel/4 DisplayHandItem/4 DisplayHiltModel/4 DisplayHiltItem/4
    HandItem/1 HaveItem/1 RemoveItem/1 ItemUsed/1 PushItem/2 PopItem/1 AddItem/2 SubItem/2
    DropItem/2 UseItem/1 ShowItem/4 ShowItemNoRtx/3 ActiveItem PushAllItems/1 PopAllItems
    DropAllItems SelectItem/1 IsOnEdge IsHoldingWeapon IsSheathingSword IsDrawingSword
    IsDrawingOrSheathing IsCarryingWeapon IsCombatCapable IsShellScript IsWithinView IsWithinMap
    IsInAir IsLightingOrUnlighting IsUnlightingTorch IsLightingTorch IsInLava IsInDeepWater
    IsInWater IsBouncing OpenShell/1 CountAiShells/1 FindAiShell/1 AddFlatEffect/6
    AddLightEffect/8 GolemSteam DragonBreath DragonBreathTask QueueMovie/1 TestTask/1 XResetCamera
    SetPotion/2 GetPotion/1 AddLog/1 Spare0Parm0 Spare1Parm0 Spare0Parm1/1 Spare1Parm1/1
    Spare0Parm2/2 Spare1Parm2/2 Spare0Parm3/3 Spare1Parm3/3 Spare0Parm4/4 Spare1Parm4/4
    Spare0Parm5/5 Spare1Parm5/5 Spare0Parm6/6 Spare1Parm6/6 Spare0Parm7/7 Spare1Parm7/7";
