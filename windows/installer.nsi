; Installs Card Rally for one user. It never touches the data, which is in %LOCALAPPDATA%\cardrally.
; windows/__main__.py gives VERSION, PROGRAM (the folder to pack) and INSTALLER (the file to write).

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define PYTHON "$INSTDIR\program\python.exe"
!define ICON "$INSTDIR\program\cardrally.ico"
!define MENU "$SMPROGRAMS\Card Rally"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\CardRally"

Name "Card Rally"
OutFile "${INSTALLER}"
BrandingText "Card Rally ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Card Rally"
VIAddVersionKey FileDescription "Card Rally installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!define MUI_ICON cardrally.ico
!define MUI_UNICON cardrally.ico
!define MUI_WELCOMEPAGE_TITLE "Install Card Rally"
!define MUI_WELCOMEPAGE_TEXT "This puts Card Rally ${VERSION} in your Start menu and on your desktop. It needs no internet.$\n$\nIf you have Card Rally already, this takes its place, and your rallies stay as they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "Card Rally is installed"
!define MUI_FINISHPAGE_TEXT "It opens a black window, and then your browser. Leave the black window open while you use it."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Start Card Rally now"
!define MUI_FINISHPAGE_RUN_FUNCTION Start
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your rallies stay in $LOCALAPPDATA\cardrally, and are there again if you install it again."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Always the same folder, whatever the command line says: all of its "program" gets deleted,
; and the firewall remembers its answer by the path.
!macro UseOwnFolder
  StrCpy $INSTDIR "$LOCALAPPDATA\Programs\Card Rally"
!macroend

!macro RetryOrGiveUp MESSAGE
  ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${MESSAGE}" /SD IDCANCEL IDRETRY`
    SetErrorLevel 2
    Quit
  ${EndIf}
!macroend

; All of it goes, since a file left from another version could be imported, or run as a migration.
!macro RemoveProgram
  ; Windows lets nobody write to a program that is running. A rally may be on, so it is never stopped from here.
  ${DoWhile} ${FileExists} "${PYTHON}"
    ClearErrors
    FileOpen $0 "${PYTHON}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    !insertmacro RetryOrGiveUp "Card Rally is running. Close its black window, then choose Retry."
  ${Loop}
  ${Do}
    RMDir /r "$INSTDIR\program"
    ${IfNot} ${FileExists} "$INSTDIR\program\*.*"
      ${Break}
    ${EndIf}
    !insertmacro RetryOrGiveUp "Another program is using a file in $INSTDIR. Close it, then choose Retry."
  ${Loop}
!macroend

Function .onInit
  !insertmacro UseOwnFolder
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "Card Rally needs Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
  ; A second double click would delete what the first is writing.
  System::Call 'kernel32::CreateMutex(p 0, i 0, t "CardRallyInstaller") p ?e'
  Pop $0
  ${If} $0 = 183 ; ERROR_ALREADY_EXISTS
    MessageBox MB_ICONINFORMATION "The installer is open already, in another window." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Function un.onInit
  !insertmacro UseOwnFolder
FunctionEnd

Function Start
  ExecShell "" "${MENU}\Card Rally.lnk"
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR\program"
  File /r "${PROGRAM}/*"
  File cardrally.ico
  SetOutPath "$INSTDIR" ; where the shortcuts start
  WriteUninstaller "$INSTDIR\uninstall.exe"

  CreateDirectory "${MENU}"
  CreateShortcut "${MENU}\Card Rally.lnk" "${PYTHON}" "-m cardrally open" "${ICON}"
  CreateShortcut "${MENU}\Card Rally - forgotten password.lnk" "${PYTHON}" "-m cardrally open --reset-password" "${ICON}"
  CreateShortcut "$DESKTOP\Card Rally.lnk" "${PYTHON}" "-m cardrally open" "${ICON}"

  WriteRegStr HKCU "${LISTING}" DisplayName "Card Rally"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${ICON}"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "${MENU}\Card Rally.lnk"
  Delete "${MENU}\Card Rally - forgotten password.lnk"
  RMDir "${MENU}"
  Delete "$DESKTOP\Card Rally.lnk"
  DeleteRegKey HKCU "${LISTING}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
