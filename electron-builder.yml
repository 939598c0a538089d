appId: app.tidewatch
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
directories:
  output: release
icon: electron/desktop/icons/app.png
# Every dependency is bundled, and the command line is installed with npm.
files:
  - dist
  - "!dist/cli"
  - "!dist/.sources"
npmRebuild: false
electronLanguages: [en, en-US, zh-CN, zh_CN]
publish: null

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  # The app sets no cookies, and with this on, macOS asks for the Keychain as an unsigned app starts.
  enableCookieEncryption: false
  # Setting fuses changes the binary, and an Apple silicon Mac runs none whose signature is off.
  resetAdHocDarwinSignature: true

linux:
  target: [AppImage, tar.gz]
  category: Utility
mac:
  target:
    - target: dmg
      arch: [arm64, x64]
  category: public.app-category.utilities
win:
  target:
    - target: nsis
      arch: [x64, arm64]
