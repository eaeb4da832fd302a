folderAsset: yes
